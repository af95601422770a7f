import { useEffect, useEffectEvent, useState } from 'react';
import type { DecimalMark, TrafficImport } from '../../../shared/api/traffic.ts';
import type { Upload } from '../../app/files.ts';
import { formatCount, plural } from '../../app/format.ts';
import { refreshQueries, useJob } from '../../app/queries.ts';
import { Button } from '../../components/button.tsx';
import { Dialog } from '../../components/dialog.tsx';
import { Facts } from '../../components/layout.tsx';
import { Callout, LoadingState } from '../../components/states.tsx';

function Imported({ result }: { result: TrafficImport }) {
  const { urls, unknown, metrics, notes, skipped, skippedCount } = result;
  return (
    <>
      <Facts
        facts={[
          ['Imported', `${plural(urls, 'URL')}, of which the crawl knows ${formatCount(urls - unknown)}`],
          ['Columns', metrics.map(({ label }) => label).join(', ')],
        ]}
      />
      {notes.map((note) => (
        <p key={note} className="muted">
          {note}
        </p>
      ))}
      {skippedCount > 0 && (
        <Callout tone="amber">
          Left out: {plural(skippedCount, 'row or value', 'rows or values')}
          <ul className="small wrap-anywhere">
            {skipped.map(({ line, why }) => (
              <li key={`${line} ${why}`}>
                Line {line}: {why}
              </li>
            ))}
          </ul>
        </Callout>
      )}
    </>
  );
}

export function ImportDialog({ crawlId, file, close }: { crawlId: number; file: Upload; close(): void }) {
  const job = useJob('traffic.import');
  const [answer, setAnswer] = useState<TrafficImport | { question: string }>();

  async function run(decimal?: DecimalMark) {
    setAnswer(undefined);
    setAnswer(await job.run({ crawlId, file, decimal }));
    refreshQueries();
  }
  const start = useEffectEvent(() => void run());
  useEffect(() => start(), []);

  const asks = answer && 'question' in answer;
  const footer = asks ? (
    <>
      <Button onClick={() => run(',')}>Decimal comma: 1.234,5</Button>
      <Button onClick={() => run('.')}>Decimal point: 1,234.5</Button>
    </>
  ) : (
    <Button variant={answer ? 'primary' : 'plain'} onClick={close}>
      {job.running ? 'Cancel' : 'Done'}
    </Button>
  );
  return (
    <Dialog
      title="Import traffic"
      description={file.name}
      width={520}
      busy={job.running}
      onClose={close}
      footer={footer}
    >
      {job.running && <LoadingState label="Reading the file…" />}
      {job.error && <Callout tone="red">{job.error}</Callout>}
      {answer &&
        (asks ? (
          <Callout tone="amber">{answer.question} How does this file write its numbers?</Callout>
        ) : (
          <Imported result={answer} />
        ))}
    </Dialog>
  );
}
