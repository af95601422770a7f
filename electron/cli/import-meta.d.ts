// Vite's own client types would bring the DOM into the Node side.
interface ImportMeta {
  glob<Module>(pattern: string, options: { eager: true }): Record<string, Module>;
}
