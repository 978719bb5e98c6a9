export const forecastMessages = {};
