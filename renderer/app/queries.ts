import { type Query, QueryClient, skipToken, useMutation, useQuery } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import { type ArgsOf, REQUESTS, type RequestName, type ResultOf } from '../../shared/api.ts';
import { codeOf, messageOf } from '../../shared/errors.ts';
import { api, callJob, type JobProgress } from './api.ts';
import { appState, useProject } from './state.ts';
import { createStore } from './store.ts';
import { toast, toastError } from './toasts.ts';

const REFRESH_MS = 750;
const SLOW_REFRESH_MS = 5000;

export const queryClient = new QueryClient({
  defaultOptions: {
    // The engine is on this computer: being offline is no reason to wait, and it says when answers are stale.
    queries: { networkMode: 'always', retry: false, staleTime: Infinity, gcTime: 60_000 },
    mutations: { networkMode: 'always' },
  },
});

/** Grows when stored results have changed, at the pace at which queries are asked again. */
export const dataRevision = createStore(0);
const stale = new Set<Query>();
let changed = false;
let timer: ReturnType<typeof setTimeout> | undefined;

function refreshStale() {
  timer = undefined;
  if (stale.size === 0 && !changed) return;
  if (changed) dataRevision.set(dataRevision.get() + 1);
  changed = false;
  const crawling = appState.get()?.progress?.state === 'running';
  for (const query of stale) {
    // An answer on its way may predate the change, so that query stays listed for the next round.
    if (query.state.fetchStatus === 'fetching') continue;
    if (crawling && query.meta?.slow && Date.now() - query.state.dataUpdatedAt < SLOW_REFRESH_MS) continue;
    stale.delete(query);
    void queryClient.invalidateQueries({ queryKey: query.queryKey, exact: true });
  }
  timer = setTimeout(refreshStale, REFRESH_MS);
}

/** Has live queries asked again, without piling requests on a busy engine. */
export function refreshQueries() {
  changed = true;
  for (const query of queryClient.getQueryCache().getAll()) if (query.meta?.live) stale.add(query);
  if (timer === undefined) refreshStale();
}

export interface QueryOptions {
  /** Whether to ask again when stored results change. Default: true. */
  live?: boolean;
  /** Keep showing the last answer while new arguments are being answered. */
  keepPrevious?: boolean;
}

/** Null arguments ask nothing. A slow request that nobody waits for any more is cancelled. */
export function useApiQuery<Name extends RequestName>(
  name: Name,
  args: ArgsOf<Name> | null,
  { live = true, keepPrevious = false }: QueryOptions = {},
) {
  const path = useProject()?.path;
  return useQuery<ResultOf<Name>>({
    queryKey: [name, path, args],
    queryFn: args === null ? skipToken : ({ signal }) => callJob(name, args, signal),
    meta: { live, slow: REQUESTS[name].lane === 'slow' },
    placeholderData: keepPrevious ? (previous) => previous : undefined,
  });
}

/** Success refreshes the live queries. A failure is shown as a toast, unless the caller shows `error` itself. */
export function useApiMutation<Name extends RequestName>(name: Name, { quiet = false } = {}) {
  return useMutation<ResultOf<Name>, Error, ArgsOf<Name>>({
    mutationFn: (args) => api.call(name, args),
    onSuccess: refreshQueries,
    onError: quiet ? undefined : toastError,
  });
}

/** For a command outside a component. Answers whether it worked; a failure is shown as a toast. */
export async function send<Name extends RequestName>(name: Name, args: ArgsOf<Name>): Promise<boolean> {
  try {
    await api.call(name, args);
    refreshQueries();
    return true;
  } catch (error) {
    toastError(error);
    return false;
  }
}

/** Long work that outlives its screen, under a toast that can stop it. Answers undefined if it failed or was stopped. */
export async function callWithToast<Name extends RequestName>(
  message: string,
  name: Name,
  args: ArgsOf<Name>,
) {
  const job = new AbortController();
  const dismiss = toast(message, { kind: 'busy', action: { label: 'Stop', run: () => job.abort() } });
  try {
    return await callJob(name, args, job.signal);
  } catch (error) {
    if (!job.signal.aborted && codeOf(error) !== 'cancelled') toastError(error);
    return undefined;
  } finally {
    dismiss();
  }
}

/** Long work with progress. `run` answers undefined if it failed or was cancelled; unmounting cancels. */
export function useJob<Name extends RequestName>(name: Name) {
  const [progress, setProgress] = useState<JobProgress | null>(null);
  const [error, setError] = useState<string | null>(null);
  const current = useRef<AbortController | null>(null);
  useEffect(() => () => current.current?.abort(), []);

  async function run(args: ArgsOf<Name>): Promise<ResultOf<Name> | undefined> {
    current.current?.abort();
    const job = new AbortController();
    current.current = job;
    setError(null);
    setProgress({ done: 0, total: null });
    try {
      const result = await callJob(name, args, job.signal, (next) => job.signal.aborted || setProgress(next));
      return job.signal.aborted ? undefined : result;
    } catch (failure) {
      if (!job.signal.aborted && codeOf(failure) !== 'cancelled') setError(messageOf(failure));
      return undefined;
    } finally {
      if (current.current === job) setProgress(null);
    }
  }

  function cancel() {
    current.current?.abort();
    setProgress(null);
  }

  return { run, cancel, running: progress !== null, progress, error };
}
