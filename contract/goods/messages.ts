export const goodsMessages = {};
