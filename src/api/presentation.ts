import { readFileSync } from 'node:fs';
import type { Analysis } from '../model/finding.js';
import type { Picture } from '../model/picture.js';
import type { Display } from '../report/change-details.js';
import { diagramOf } from '../report/diagram.js';
import { picturedFindings, policyTotals } from '../report/findings-text.js';
import { htmlOf } from '../report/html.js';
import { markdownOf } from '../report/markdown.js';
import { displayOf } from '../report/plan-text.js';
import type { Report } from '../report/report.js';
import { packagePath } from './package-files.js';
import type { PlanResult } from './plan-result.js';

/** A plan or a state, ours or another tool's. */
export interface Presented extends Pick<Picture, 'title' | 'isState'> {
  readonly analysis: Analysis | null;
  report(display: Display): Report;
  drawing(display: Display): Pick<Picture, 'nodes' | 'resources'>;
}

/** These formats are made to be passed on, so none can be asked for a secret. */
export function presentations(it: Presented): Pick<PlanResult, 'markdown' | 'html' | 'graph'> {
  const display = (color: boolean): Display => displayOf({ color, showSensitive: false });
  const { title, isState, analysis } = it;
  return {
    markdown: () => markdownOf(it.report(display(false)), analysis),
    graph: (format = 'mermaid') => diagramOf(it.drawing(display(false)), format),
    html() {
      const { verdict, background, consequences } = it.report(display(true));
      const picture = {
        title,
        isState,
        verdict: analysis ? `${verdict} ${policyTotals(analysis)}` : verdict,
        ...it.drawing(display(true)),
        findings: analysis ? picturedFindings(analysis, display(true).paint) : [],
        // A state's background only lists what is drawn.
        sections: [...(isState ? [] : background), ...consequences],
      };
      const read = (name: string): string => readFileSync(packagePath('dist', name), 'utf8');
      return htmlOf(picture, { script: read('viewer.js'), style: read('viewer.css') });
    },
  };
}
