import { create } from 'zustand';
import type { WhatIfStep } from '../../whatif/catalogue.ts';
import { setLayout } from './layout.ts';

export interface StackedStep extends WhatIfStep {
  readonly id: number;
}

export const useWhatIfSteps = create<{ readonly steps: readonly StackedStep[] }>(() => ({ steps: [] }));

let lastId = 0;

function change(update: (steps: readonly StackedStep[]) => readonly StackedStep[]): void {
  useWhatIfSteps.setState(({ steps }) => ({ steps: update(steps) }));
}

export function addStep(step: WhatIfStep): void {
  change((steps) => [...steps, { ...step, id: ++lastId }]);
}

/** Goes to the what-if workspace with this step first, where draw indices are still those of the recorded frame. */
export function tryStep(step: WhatIfStep): void {
  change((steps) => [{ ...step, id: ++lastId }, ...steps]);
  setLayout({ workspace: 'whatIf' });
}

export function removeStep(index: number): void {
  change((steps) => steps.toSpliced(index, 1));
}

export function moveStepUp(index: number): void {
  change((steps) => steps.toSpliced(index - 1, 2, steps[index], steps[index - 1]));
}

export function setParameter(index: number, name: string, value: string): void {
  change((steps) => steps.with(index, { ...steps[index], parameters: { ...steps[index].parameters, [name]: value } }));
}
