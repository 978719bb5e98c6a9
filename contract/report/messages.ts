export const reportMessages = {};
