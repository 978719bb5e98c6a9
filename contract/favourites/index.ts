export const favouriteCalls = {};
