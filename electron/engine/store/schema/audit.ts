export const auditSchema = '';
