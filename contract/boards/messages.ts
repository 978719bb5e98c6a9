export const boardMessages = {};
