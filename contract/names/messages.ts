export const nameMessages = {};
