export const workersSettings = {};
