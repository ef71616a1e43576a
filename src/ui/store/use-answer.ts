import { useEffect, useState } from 'react';
import type { AnswerTo, Question, RequestOf } from '../../workers/client.ts';
import { messageOf } from '../common/format.ts';
import { useCapture } from './capture.ts';
import { holdShownDraw, useSelection } from './selection.ts';

export interface Answer<Name extends Question> {
  /** The latest answer, and the request that it answers. It stays while the next is on its way, so nothing flickers. */
  readonly value?: AnswerTo<Name>;
  readonly request?: RequestOf<Name>;
  readonly error?: string;
  readonly pending: boolean;
}

type Without<Name extends Question, Given extends string> = Omit<NonNullable<RequestOf<Name>>, Given>;

/** Asks the worker about the chosen frame, and again when the request changes. With no request, asks nothing. */
export function useAnswer<Name extends Question>(
  question: Name,
  request: Without<Name, 'frame'> | undefined,
  hold?: () => () => void,
): Answer<Name> {
  const client = useCapture('client');
  const frame = useCapture('outline').index;
  const key = request && JSON.stringify({ ...request, frame });
  const [latest, setLatest] = useState<Omit<Answer<Name>, 'pending'> & { key?: string }>({});

  useEffect(() => {
    if (key === undefined) return undefined;
    const asked = JSON.parse(key) as RequestOf<Name>;
    const release = hold?.();
    let waiting = true;
    const finish = (outcome?: typeof latest) => {
      if (!waiting) return;
      waiting = false;
      if (outcome) setLatest({ ...outcome, key, request: asked });
      release?.();
    };
    client.ask(question, asked).then(
      (value) => finish({ value }),
      (error: unknown) => finish({ error: messageOf(error) }),
    );
    return () => finish();
  }, [client, question, key, hold]);

  return key === undefined ? { pending: false } : { ...latest, pending: latest.key !== key };
}

/** The same about the selected draw context. */
export function useDrawAnswer<Name extends Question>(
  question: Name,
  request: Without<Name, 'frame' | 'draw'> | undefined,
): Answer<Name> {
  const draw = useSelection((selection) => selection.shownDraw);
  return useAnswer(question, request && ({ ...request, draw } as unknown as Without<Name, 'frame'>), holdShownDraw);
}
