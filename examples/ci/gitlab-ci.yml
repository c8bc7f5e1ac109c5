# Save as .gitlab-ci.yml. The manual's page on CI says what it needs.
default:
  image: node:22
  before_script:
    - apt-get update -qq && apt-get install -qq jq
    - npm ci
    - export PATH="$PWD/node_modules/.bin:$PATH"

.api: &api |
  api() {
    path=$1
    shift
    curl --fail --silent --show-error --location --header "Authorization: Bearer $GITLAB_TOKEN" \
      "$CI_API_V4_URL/projects/$CI_PROJECT_ID/$path" "$@"
  }

plan:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
  script:
    # The plan is named after the files that it was made from.
    - >
      topoplan plan --lock-timeout 10m --out "$(git rev-parse 'HEAD^{tree}').plan"
      --format markdown > comment.md
    - topoplan show ./*.plan --format html > plan.html
  # This runs for a plan that policy denies too.
  after_script:
    - *api
    - "[ -s comment.md ] || echo 'Planning failed. The log of the job says why.' > comment.md"
    - api "merge_requests/$CI_MERGE_REQUEST_IID/notes" --data-urlencode body@comment.md > /dev/null
  artifacts:
    paths: ['*.plan', plan.html]

apply:
  rules:
    - if: $CI_PIPELINE_SOURCE == "push" && $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH
  environment: production
  resource_group: topoplan-apply
  script:
    - *api
    - request=$(api "repository/commits/$CI_COMMIT_SHA/merge_requests" | jq -e '.[0].iid')
    - pipeline=$(api "merge_requests/$request" | jq -e .head_pipeline.id)
    - >
      job=$(api "pipelines/$pipeline/jobs?per_page=100"
      | jq -e '.[] | select(.name == "plan" and .status == "success") | .id')
    - api "jobs/$job/artifacts/$(git rev-parse 'HEAD^{tree}').plan" --output reviewed.plan
    - topoplan apply --lock-timeout 10m reviewed.plan
  # Results that the store did not take.
  artifacts:
    when: on_failure
    paths: [topoplan-unrecorded-*.json]

drift:
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule"
  script:
    - topoplan drift --lock-timeout 10m --detailed-exitcode
