type OwnedTable<Tables> = { [Name in keyof Tables]: 'user_id' extends keyof Tables[Name] ? Name : never }[keyof Tables];

interface Treatment<Row> {
  /** The columns that go into the user's copy of their data. Never a secret. */
  copied: (keyof Row & string)[];
  /** Rows that outlive a closed account. They then belong to a user without a name. */
  kept?: true;
}

/** What happens to a user's rows, in each of these tables that has a `user_id`. */
export type Treatments<Tables> = { [Name in OwnedTable<Tables>]: Treatment<Tables[Name]> };
