export const boardCalls = {};
