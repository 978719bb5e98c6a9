export const goodsCalls = {};
