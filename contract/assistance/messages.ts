export const assistanceMessages = {};
