export const leadMessages = {};
