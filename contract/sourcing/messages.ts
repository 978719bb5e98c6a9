export const sourcingMessages = {};
