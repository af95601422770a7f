import { Checkbox, Select } from '../../components/fields.tsx';
import { Segmented } from '../../components/tabs.tsx';
import type { Options } from './options.ts';

const LAYOUTS = [
  { value: 'force', label: 'Force' },
  { value: 'depth', label: 'By depth' },
] as const;
const COLOURS = [
  { value: 'section', label: 'Colour: section' },
  { value: 'status', label: 'Colour: status' },
  { value: 'depth', label: 'Colour: depth' },
] as const;
const SIZES = [
  { value: 'pages', label: 'Size: pages' },
  { value: 'rank', label: 'Size: rank' },
] as const;

export function Toolbar({
  options,
  focused,
  onChange,
}: {
  options: Options;
  focused: boolean;
  onChange(options: Options): void;
}) {
  const set = (changed: Partial<Options>) => onChange({ ...options, ...changed });
  return (
    <div className="screen-strip graph-toolbar row wrap">
      {!focused && (
        <Segmented
          label="Layout"
          value={options.layout}
          options={LAYOUTS}
          onChange={(layout) => set({ layout })}
        />
      )}
      <Select
        aria-label="Colour by"
        value={options.colour}
        options={COLOURS}
        onChange={(colour) => set({ colour })}
      />
      {!focused && (
        <Select
          aria-label="Size by"
          value={options.size}
          options={SIZES}
          onChange={(size) => set({ size })}
        />
      )}
      <span className="grow" />
      <Checkbox label="Menu and footer links" checked={options.menus} onChange={(menus) => set({ menus })} />
      <Checkbox
        label="External domains"
        checked={options.external}
        onChange={(external) => set({ external })}
      />
      {!focused && (
        <Checkbox
          label="Weaker connections"
          checked={options.allEdges}
          onChange={(allEdges) => set({ allEdges })}
        />
      )}
    </div>
  );
}
