export const reportCalls = {};
