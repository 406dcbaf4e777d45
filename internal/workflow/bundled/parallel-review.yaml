name: Parallel review
description: Reviews the present branch for bugs, security and tests at once, and gives one verdict
steps:
  - name: bugs
    specialist: gate
    parallel_group: reviews
    on_failure: continue
    input: |
      Review `git diff ${repository.trunk}...HEAD` for wrong results: edge cases, error paths, races, and callers that it breaks.
      List each finding with its file, its line and an input that shows it. ${trigger.payload}

  - name: security
    specialist: gate
    parallel_group: reviews
    on_failure: continue
    input: |
      Review `git diff ${repository.trunk}...HEAD` for security: unchecked input, injection, missing authorization, and leaked secrets.
      List each finding with its file, its line and who could use it. ${trigger.payload}

  - name: tests
    specialist: gate
    parallel_group: reviews
    on_failure: continue
    input: |
      Run the project's tests, and review those in `git diff ${repository.trunk}...HEAD`: what changed without one, and which were weakened.
      List each finding with its file and line. ${trigger.payload}

  - name: verdict
    specialist: gate
    input: |
      Three reviewers have read `git diff ${repository.trunk}...HEAD`. Check each finding against the code, drop those that are wrong or
      repeated, and list the rest, the worst first. Do not approve if any must be fixed before a merge, or if a review is missing.

      ## Bugs (${steps.bugs.status})
      ${steps.bugs.output}

      ## Security (${steps.security.status})
      ${steps.security.output}

      ## Tests (${steps.tests.status})
      ${steps.tests.output}
