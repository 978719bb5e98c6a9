export const webinarMessages = {};
