export const nameCalls = {};
