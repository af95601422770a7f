import { ChevronDown, Plus } from 'lucide-react';
import { useRef } from 'react';
import type { PreviewList, RulesPreview, SiteInventory } from '../../../shared/api/rules.ts';
import type { Config } from '../../../shared/config.ts';
import { plural } from '../../app/format.ts';
import { Button } from '../../components/button.tsx';
import { Card } from '../../components/layout.tsx';
import { Menu } from '../../components/menu.tsx';
import { changeSettings, same } from '../settings/change-settings.ts';
import { withEntries, withoutEntries } from './edit-lists.ts';
import { PRESETS } from './presets.ts';
import { RuleRow } from './rule-row.tsx';
import { FIRST_FORM, type Place, replaceRule, type Sentence, storedRules } from './sentences.ts';

/** The rule being edited: a stored one at `place`, or a new one. */
export interface Draft {
  place: Place | null;
  sentence: Sentence;
}

interface RuleListProps {
  config: Config;
  draft: Draft | null;
  /** Where the draft stands in the settings that `matches` is about; null while it is blank or wrong. */
  draftPlace: Place | null;
  matches: RulesPreview['matches'] | undefined;
  inventory: SiteInventory | undefined;
  onDraft(draft: Draft | null): void;
  onShow(list: PreviewList): void;
}

function Presets({ config }: { config: Config }) {
  const items = PRESETS.map(({ label, hint, lists }) => {
    const checked = same({ ...config, ...withEntries(config, lists) }, config);
    const edit = checked ? withoutEntries : withEntries;
    return { label, hint, checked, run: () => changeSettings((current) => edit(current, lists)) };
  });
  const trigger = (
    <Button>
      Presets <ChevronDown />
    </Button>
  );
  return <Menu trigger={trigger} items={items} />;
}

function Suggestions({ inventory }: { inventory: SiteInventory }) {
  return (['folders', 'params', 'extensions', 'domains'] as const).map((kind) => (
    <datalist key={kind} id={`rules-${kind}`}>
      {inventory[kind].map(({ name, urls }) => (
        <option key={name} value={name} label={`${name} · ${plural(urls, 'URL')}`} />
      ))}
    </datalist>
  ));
}

export function RuleList({ config, draft, draftPlace, matches, inventory, onDraft, onShow }: RuleListProps) {
  const stored = storedRules(config);
  const addButton = useRef<HTMLButtonElement>(null);

  /** A row that goes takes the focus with it, and the keyboard would start again from the top of the window. */
  function endEdit() {
    onDraft(null);
    requestAnimationFrame(() => {
      if (document.activeElement === document.body) addButton.current?.focus({ preventScroll: true });
    });
  }

  function row(name: string, place: Place | null, storedSentence: Sentence) {
    const edited = draft !== null && same(draft.place, place);
    const sentence = edited ? draft.sentence : storedSentence;
    // A draft that leaves its list moves the later entries up by one.
    const left = draftPlace && draft?.place?.setting !== draftPlace.setting ? draft?.place : null;
    const moved = place && left?.setting === place.setting && left.index < place.index;
    const counted = edited ? draftPlace : place && { ...place, index: place.index - (moved ? 1 : 0) };
    const store = (next: Sentence | null) => {
      void changeSettings((current) => replaceRule(current, place, next).patch);
      endEdit();
    };
    return (
      <RuleRow
        key={place ? `${place.setting} ${place.index}` : 'new'}
        name={name}
        sentence={sentence}
        state={place ? (edited ? 'edited' : 'stored') : 'new'}
        matches={counted ? matches?.[counted.setting]?.[counted.index] : undefined}
        onEdit={(next) => onDraft({ place, sentence: next })}
        onApply={() => store(sentence)}
        onCancel={endEdit}
        onRemove={() => store(null)}
        onShowMatches={() => counted && onShow(counted)}
      />
    );
  }

  return (
    <Card title="Rules and rewrites" aside={stored.length > 1 && 'A skip always wins'}>
      {stored.length === 0 && !draft ? (
        <p className="muted">
          No rules yet, so the whole site is crawled. Add one or pick a preset. After a first crawl you can
          also untick folders.
        </p>
      ) : (
        <div className="rule-list">
          {stored.map(({ sentence, ...place }, position) => row(`Rule ${position + 1}`, place, sentence))}
          {draft && !draft.place && row('New rule', null, draft.sentence)}
        </div>
      )}
      <div className="row">
        <Button
          ref={addButton}
          icon={Plus}
          onClick={() => onDraft({ place: null, sentence: { form: FIRST_FORM, value: '', replacement: '' } })}
        >
          Add rule
        </Button>
        <Presets config={config} />
      </div>
      {inventory && <Suggestions inventory={inventory} />}
    </Card>
  );
}
