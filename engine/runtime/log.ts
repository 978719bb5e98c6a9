/** `facts` say where it happened, such as the request's id. */
export type Log = (error: unknown, doing: string, facts?: object) => void;

export const logToStandardError: Log = (error, doing) => console.error(`Failed ${doing}:`, error);
