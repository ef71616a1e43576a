import type { Session } from '../../api/session.ts';
import { openCapture, type OpenOptions } from '../open-capture.ts';

export async function withSession<T>(
  file: string,
  options: OpenOptions,
  use: (session: Session) => T | Promise<T>,
): Promise<T> {
  const session = await openCapture(file, options);
  try {
    return await use(session);
  } finally {
    session.dispose();
  }
}
