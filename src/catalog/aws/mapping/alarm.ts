import { failure } from '../../../model/diagnostic.js';
import { pythonText } from '../../../model/python-text.js';
import { isList, isMap, mapOf, member, type Value } from '../../../model/value.js';
import { converted } from '../../cloud/conversions.js';
import { snakeCased, type FieldRule, type FieldTable } from '../../cloud/field-table.js';
import { namedById } from './naming.js';
import type { AwsTypes } from './node.js';
import { regular } from './regular.js';
import { tagsRule } from './tags.js';

const dimensions: FieldRule = converted('dimensions', dimensionMap);

function dimensionMap(list: Value): Value {
  const entries = (isList(list) ? list : [list]).map((item) => {
    const isPair = isMap(item) && Object.keys(item).toSorted().join() === 'Name,Value';
    if (!isPair) throw failure('invalid-property', 'A dimension is a map with a Name and a Value.');
    return [pythonText(member(item, 'Name') ?? null), member(item, 'Value') ?? null] as const;
  });
  return mapOf(entries);
}

const fields: FieldTable = {
  ...snakeCased(
    'AlarmName AlarmDescription ActionsEnabled OKActions AlarmActions InsufficientDataActions',
    'MetricName Namespace Statistic ExtendedStatistic Period Unit EvaluationPeriods',
    'DatapointsToAlarm Threshold ThresholdMetricId ComparisonOperator TreatMissingData',
  ),
  EvaluateLowSampleCountPercentile: 'evaluate_low_sample_count_percentiles',
  Dimensions: dimensions,
  Metrics: {
    to: 'metric_query',
    fields: {
      ...snakeCased('Id Expression Label ReturnData Period AccountId'),
      MetricStat: {
        to: 'metric',
        fields: {
          ...snakeCased('Period Stat Unit'),
          Metric: { fields: { ...snakeCased('Namespace MetricName'), Dimensions: dimensions } },
        },
      },
    },
    defaults: { return_data: true },
  },
  Tags: tagsRule,
};

export const alarms: AwsTypes = {
  'cloudwatch.Alarm': regular({
    resource: 'aws_cloudwatch_metric_alarm',
    tested: 'planned',
    fields,
    name: 'alarm_name',
    inputs: (node, written) => namedById(node, written, 'alarm_name'),
  }),
};
