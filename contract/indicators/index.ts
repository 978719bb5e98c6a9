export const indicatorCalls = {};
