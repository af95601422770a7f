export const graphSchema = '';
