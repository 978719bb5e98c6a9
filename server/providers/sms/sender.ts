export interface CodeText {
  text: string;
  /** For a service that takes no free text, and fills a template. */
  code: string;
}

export interface SmsService {
  /** Throws `smsRefused` for a number that cannot be texted, and `CountryNotServed` for a whole country. */
  send(to: string, message: CodeText): Promise<void>;
  /** What is amiss in the account, in an operator's words. It sends nothing. */
  inspect(): Promise<string[]>;
}

/** The fault is the platform's, and not the number's. */
export class CountryNotServed extends Error {}
