name: Implement, then review
description: Implements the payload, has it reviewed, and mends it once if the reviewer objects
steps:
  - name: implement
    specialist: crafter
    input: |
      Make this change, with tests, and run the project's tests until they pass:

      ${trigger.payload}

      End with what you changed and what you ran.

  - name: review
    specialist: gate
    on_failure: continue
    input: |
      Judge whether the changes in this checkout do what was asked. Read them, run the tests, and try the edge cases.

      What was asked:
      ${trigger.payload}

      What the implementor claims:
      ${steps.implement.output}

      End with your verdict, and each thing that must be fixed with its file and line.

  - name: fix
    specialist: crafter
    if: ${steps.review.status} == FAILED
    input: |
      A reviewer did not approve the change in this checkout. Fix what it found, and run the tests.

      What was asked:
      ${trigger.payload}

      The review:
      ${steps.review.output}

  - name: review again
    specialist: gate
    if: ${steps.review.status} == FAILED
    input: |
      Judge whether the changes in this checkout now do what was asked, and whether each finding is fixed. Run the tests.

      What was asked:
      ${trigger.payload}

      The findings:
      ${steps.review.output}
