export const assistanceCalls = {};
