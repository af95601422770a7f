export const monitorSettings = {};
