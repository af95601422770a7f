export const auditSettings = {};
