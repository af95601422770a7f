import { type Judgement, REASONS, type Reason, VERDICTS, type Verdict } from '../../../shared/verdict.ts';

const REASON_LIST = Object.keys(REASONS).filter((key): key is Reason => key in REASONS);
const REASON_INDEX = new Map(REASON_LIST.map((reason, index) => [reason, index]));

/** A verdict and a reason for each of millions of ids, in two bytes each. */
export class Judgements {
  /** Indexes into VERDICTS. */
  readonly verdicts: Uint8Array;
  readonly #reasons: Uint8Array;

  constructor(size: number) {
    this.verdicts = new Uint8Array(size).fill(VERDICTS.indexOf('skipped'));
    this.#reasons = new Uint8Array(size).fill(REASON_INDEX.get('pending') ?? 0);
  }

  set(id: number, { verdict, reason }: Judgement): void {
    this.verdicts[id] = VERDICTS.indexOf(verdict);
    this.#reasons[id] = REASON_INDEX.get(reason) ?? 0;
  }

  verdict(id: number): Verdict {
    return VERDICTS[this.verdicts[id] ?? -1] ?? 'skipped';
  }

  reason(id: number): Reason {
    return REASON_LIST[this.#reasons[id] ?? -1] ?? 'pending';
  }

  get(id: number): Judgement {
    return { verdict: this.verdict(id), reason: this.reason(id) };
  }
}
