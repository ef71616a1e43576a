import { getSystemErrorMap } from 'node:util';

/** Restates a failed system call in words, without the error code and call name that Node puts in its message. */
export function fileError(action: 'read' | 'write', path: string, cause: unknown): Error {
  const { errno, code, message } = cause as NodeJS.ErrnoException;
  const reason = code === 'EISDIR' ? 'it is a folder' : (getSystemErrorMap().get(errno ?? 0)?.[1] ?? message);
  return new Error(`Cannot ${action} ${path}: ${reason}.`, { cause });
}
