/** Trino cannot answer this part as DuckDB would, so the parts within it are tried instead. */
export class NotPortable extends Error {}
