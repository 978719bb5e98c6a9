export const sourcingCalls = {};
