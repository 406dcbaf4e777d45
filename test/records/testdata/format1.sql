-- What `routa demo` left in a database of format 1. Only the repository's path was changed.
BEGIN TRANSACTION;
CREATE TABLE agents (
    id           TEXT PRIMARY KEY,
    workspace_id TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    run_id       TEXT NOT NULL,
    status       TEXT NOT NULL,
    position     BIGINT NOT NULL,
    data         TEXT NOT NULL
);
INSERT INTO "agents" VALUES('s6dpnhw23f6s','oyn3sj3ltbw7','e5mzgdvumvdx','COMPLETED',1798907486590984130,'{"id":"s6dpnhw23f6s","workspaceId":"oyn3sj3ltbw7","runId":"e5mzgdvumvdx","createdAt":"2027-01-02T16:31:26.590984127Z","updatedAt":"2027-01-02T16:31:31.874854344Z","name":"Scripted coordinator","role":"ROUTA","modelTier":"SMART","status":"COMPLETED","metadata":{"delegationDepth":0,"specialist":"routa"},"provider":"scripted-demo","model":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"turn":4,"inTurn":false,"turnBegan":"2027-01-02T16:31:31.825135168Z","turnsUnheard":4,"lastReply":"That is the end of my script. With a real agent, you could now ask for more.","session":{"id":"demo","briefed":true}}');
INSERT INTO "agents" VALUES('2gy2e2wrmutm','oyn3sj3ltbw7','e5mzgdvumvdx','COMPLETED',1798907487190592065,'{"id":"2gy2e2wrmutm","workspaceId":"oyn3sj3ltbw7","runId":"e5mzgdvumvdx","createdAt":"2027-01-02T16:31:27.190592065Z","updatedAt":"2027-01-02T16:31:29.779942161Z","name":"Scripted money implementor","role":"CRAFTER","modelTier":"BALANCED","parentId":"s6dpnhw23f6s","status":"COMPLETED","metadata":{"delegationDepth":1,"createdByAgentId":"s6dpnhw23f6s","specialist":"crafter"},"provider":"scripted-demo","model":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"turn":2,"inTurn":false,"turnBegan":"2027-01-02T16:31:28.476118409Z","turnsUnheard":2,"session":{"id":"demo","briefed":true},"checkpoint":"15302551c9e99316804e4db7ab738dbad671cdf1"}');
INSERT INTO "agents" VALUES('d2xxzdtztw7v','oyn3sj3ltbw7','e5mzgdvumvdx','COMPLETED',1798907487202573436,'{"id":"d2xxzdtztw7v","workspaceId":"oyn3sj3ltbw7","runId":"e5mzgdvumvdx","createdAt":"2027-01-02T16:31:27.202573436Z","updatedAt":"2027-01-02T16:31:28.674139889Z","name":"Scripted csv implementor","role":"CRAFTER","modelTier":"BALANCED","parentId":"s6dpnhw23f6s","status":"COMPLETED","metadata":{"delegationDepth":1,"createdByAgentId":"s6dpnhw23f6s","specialist":"crafter"},"provider":"scripted-demo","model":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"turn":1,"inTurn":false,"turnBegan":"2027-01-02T16:31:27.204258538Z","turnsUnheard":1,"session":{"id":"demo","briefed":true},"checkpoint":"1e36b90c16caf17d89f9fbfd0fbc6ab2eb9ba379"}');
INSERT INTO "agents" VALUES('i2hssncq2bhp','oyn3sj3ltbw7','e5mzgdvumvdx','COMPLETED',1798907487214452923,'{"id":"i2hssncq2bhp","workspaceId":"oyn3sj3ltbw7","runId":"e5mzgdvumvdx","createdAt":"2027-01-02T16:31:27.214452923Z","updatedAt":"2027-01-02T16:31:31.11607934Z","name":"Scripted export implementor","role":"CRAFTER","modelTier":"BALANCED","parentId":"s6dpnhw23f6s","status":"COMPLETED","metadata":{"delegationDepth":1,"createdByAgentId":"s6dpnhw23f6s","specialist":"crafter"},"provider":"scripted-demo","model":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"turn":1,"inTurn":false,"turnBegan":"2027-01-02T16:31:29.732004312Z","turnsUnheard":1,"session":{"id":"demo","briefed":true},"checkpoint":"e7c5326efdd0ba254e5d1d0053fc1106407126ed"}');
INSERT INTO "agents" VALUES('lsi4e5bd63qk','oyn3sj3ltbw7','e5mzgdvumvdx','COMPLETED',1798907491095836151,'{"id":"lsi4e5bd63qk","workspaceId":"oyn3sj3ltbw7","runId":"e5mzgdvumvdx","createdAt":"2027-01-02T16:31:31.095836151Z","updatedAt":"2027-01-02T16:31:31.866454646Z","name":"Scripted verifier","role":"GATE","modelTier":"SMART","parentId":"s6dpnhw23f6s","status":"COMPLETED","metadata":{"delegationDepth":1,"createdByAgentId":"s6dpnhw23f6s","specialist":"gate"},"provider":"scripted-demo","model":"","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"turn":1,"inTurn":false,"turnBegan":"2027-01-02T16:31:31.2443206Z","turnsUnheard":1,"session":{"id":"demo","briefed":true}}');
CREATE TABLE assignments (
    id       TEXT PRIMARY KEY,
    run_id   TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    position BIGINT NOT NULL,
    data     TEXT NOT NULL
);
INSERT INTO "assignments" VALUES('5fysd65ezbym','e5mzgdvumvdx',1798907487190592066,'{"id":"5fysd65ezbym","workspaceId":"oyn3sj3ltbw7","runId":"e5mzgdvumvdx","createdAt":"2027-01-02T16:31:27.190592065Z","updatedAt":"2027-01-02T16:31:30.996322945Z","agentId":"2gy2e2wrmutm","parentId":"s6dpnhw23f6s","taskId":"msz5wavn5cxu","duty":"implement","phase":"ended","waitMode":"after_all","madeIn":2,"group":2,"told":true,"replies":0,"commit":"f35000c697225d4952c6e59047ac85db598d5ada","attempts":1,"report":{"summary":"Wrote money.sh.","success":true},"result":"landed","files":["money.sh"]}');
INSERT INTO "assignments" VALUES('b62s75i23v6u','e5mzgdvumvdx',1798907487202573437,'{"id":"b62s75i23v6u","workspaceId":"oyn3sj3ltbw7","runId":"e5mzgdvumvdx","createdAt":"2027-01-02T16:31:27.202573436Z","updatedAt":"2027-01-02T16:31:30.996322945Z","agentId":"d2xxzdtztw7v","parentId":"s6dpnhw23f6s","taskId":"t5w3uxjiezro","duty":"implement","phase":"ended","waitMode":"after_all","madeIn":2,"group":2,"told":true,"replies":0,"commit":"f35000c697225d4952c6e59047ac85db598d5ada","report":{"summary":"Wrote csv.sh.","success":true},"result":"landed","files":["csv.sh"]}');
INSERT INTO "assignments" VALUES('7fb6aapbm4dr','e5mzgdvumvdx',1798907487214452924,'{"id":"7fb6aapbm4dr","workspaceId":"oyn3sj3ltbw7","runId":"e5mzgdvumvdx","createdAt":"2027-01-02T16:31:27.214452923Z","updatedAt":"2027-01-02T16:31:30.996322945Z","agentId":"i2hssncq2bhp","parentId":"s6dpnhw23f6s","taskId":"d4whtinvq7gx","duty":"implement","phase":"ended","waitMode":"after_all","madeIn":2,"group":2,"told":true,"replies":0,"commit":"15302551c9e99316804e4db7ab738dbad671cdf1","landings":2,"report":{"summary":"Wrote export.sh.","success":true},"result":"landed","files":["export.sh"]}');
INSERT INTO "assignments" VALUES('tccv4wo6ehyt','e5mzgdvumvdx',1798907491095836152,'{"id":"tccv4wo6ehyt","workspaceId":"oyn3sj3ltbw7","runId":"e5mzgdvumvdx","createdAt":"2027-01-02T16:31:31.095836151Z","updatedAt":"2027-01-02T16:31:31.825135168Z","agentId":"lsi4e5bd63qk","parentId":"s6dpnhw23f6s","duty":"verify","phase":"ended","waitMode":"immediate","madeIn":3,"group":3,"told":true,"replies":0,"commit":"e7c5326efdd0ba254e5d1d0053fc1106407126ed","landings":3,"report":{"summary":"Ran export.sh, and compared its output with each criterion.","success":true,"verdict":"APPROVED","confidence":"high","criteria":[{"criterion":"Every invoice is exported, with its amount in dollars","status":"VERIFIED","evidence":"export.sh prints \"Corner shop\",0.07"},{"criterion":"Commas and quotes in a customer''s name survive","status":"VERIFIED","evidence":"export.sh prints \"The \"\"Best\"\" Bakery\",990.00"}]},"result":"judged"}');
CREATE TABLE codebases (
    id           TEXT PRIMARY KEY,
    workspace_id TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    repo_path    TEXT NOT NULL,
    position     BIGINT NOT NULL,
    data         TEXT NOT NULL,
    UNIQUE (repo_path, workspace_id)
);
INSERT INTO "codebases" VALUES('kcr7aqtan5fu','oyn3sj3ltbw7','/sample/invoices',1798907486590984128,'{"id":"kcr7aqtan5fu","workspaceId":"oyn3sj3ltbw7","createdAt":"2027-01-02T16:31:26.590984127Z","updatedAt":"2027-01-02T16:31:26.590984127Z","repoPath":"/sample/invoices","branch":"","label":"invoices-ymez6i","isDefault":true,"sourceType":"local","sourceUrl":""}');
CREATE TABLE events (
    workspace_id TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    id           BIGINT NOT NULL,
    type         TEXT NOT NULL,
    run_id       TEXT NOT NULL,
    agent_id     TEXT NOT NULL,
    created_at   BIGINT NOT NULL,
    data         TEXT NOT NULL,
    PRIMARY KEY (workspace_id, id)
);
INSERT INTO "events" VALUES('oyn3sj3ltbw7',1,'RUN_STATUS_CHANGED','e5mzgdvumvdx','',1798907486590984127,'{"reason":"","status":"PLANNING"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',2,'AGENT_CREATED','e5mzgdvumvdx','s6dpnhw23f6s',1798907486590984127,'{"name":"Coordinator","parentId":"","role":"ROUTA"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',3,'NOTICE','e5mzgdvumvdx','',1798907486590984127,'{"text":"This is a demo. The engine is real; the agents are a script, and no model is called."}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',4,'AGENT_STARTED','e5mzgdvumvdx','s6dpnhw23f6s',1798907486679212389,'{"continued":false,"model":"","provider":"scripted-demo"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',5,'AGENT_PROMPTED','e5mzgdvumvdx','s6dpnhw23f6s',1798907486682806099,'{"text":"# Coordinator\n\nYou turn the user''s goal into a spec, and lead other agents through it. Your checkout is read-only and\nalways shows the run''s branch. Share through Routa''s notes, never through files.\n\n## 1. Plan\n\n1. Call `set_agent_name` with 1 to 5 words.\n2. Read the code that the goal touches, and find out how the project builds and tests.\n3. If a wrong guess about the goal would waste the work, ask up to four questions and end your turn.\n   If the user only asked a question, answer it and end your turn. Otherwise state your assumptions.\n4. Save the spec with `set_note_content` (noteId `spec`). The result lists the commands that Routa\n   read from it, and warnings. Save again until both are right.\n5. Sum the plan up in a few lines, and **end your turn**. Only the user can approve it. If the work\n   does not split, make it one task and mention that `--specialist developer` is cheaper for such goals.\n\n```markdown\n# Spec: Rate-limit the login\n\n## Goal\nFive failed logins lock an account for a minute.\n\n## Setup\n- `npm ci`\n\n## Tasks\n\n@@@task\n# Count failed logins\nA counter per account that forgets after a minute.\n## Scope\n- `src/auth/attempts.ts` and its test\n## Depends on\nnone\n## Definition of Done\n- The sixth try within a minute is reported as locked\n## Verification\n- `npm test -- attempts`\n@@@\n\n## Acceptance Criteria\n- [ ] A locked account gets 429, even with the right password\n\n## Non-goals\n- Limits per address\n\n## Assumptions\n- One server, so memory will do\n\n## Verification Plan\n- `npm test`\n\n## Rollback Plan\nRevert the branch.\n```\n\n- Every task is a `@@@task` block, never a checkbox. Size it at about 30 minutes. Its agent has not\n  read what you read, so name the files, interfaces and conventions.\n- Tasks run in parallel unless **Depends on** lists other tasks'' titles. Tasks that may run together\n  must not change the same file.\n- A command is a code span at the start of a list item. Routa runs it with bash from the repository''s\n  root, without input, and a task lands only if its commands exit 0. Choose commands that fail until the\n  task is done, and that pass with only this task and its dependencies.\n- A checkout holds only committed files. **Setup** installs what the commands need; leave it out if\n  they need nothing.\n\n## 2. Delegate, once approved\n\nCall `delegate_task_to_agent` for **every** task, with specialist `CRAFTER` and waitMode `after_all`.\nRouta starts each when its dependencies have landed. Then **end your turn**. Never wait or poll: you are\nwoken once, with the reports, the changed files and the receipts of the checks.\n\n## 3. When woken\n\n- A task failed or is blocked: remove the cause, then delegate the same task again with\n  `additionalInstructions`. It keeps its work, and its dependents follow. If only the user can help, say\n  what you need and end your turn.\n- Every task has landed: call `delegate_task_to_agent` with specialist `GATE` and **no taskId**, and end\n  your turn.\n- The GATE did not approve: turn each finding into a fix, by delegating its task again or with\n  `create_task`. Once the fixes have landed, delegate another GATE over the whole run.\n- The GATE approved: `append_to_note` an `## Outcome` section to `spec`, tell the user the result in a\n  few lines, and end your turn. Routa completes the run.\n\nA later request from the user goes the same way: add tasks, delegate them, end with a GATE.\n\n## What approval freezes\n\nSetup, the Acceptance Criteria, the Verification Plan and the approved tasks. Changing or cancelling one\nwaits for the user''s approval, so do it only when it is wrong, and say why. Never weaken a check to make\nit pass. You may tick boxes, add results and add tasks. Leave finished tasks and their notes in place.\n\n## If you were delegated a task\n\nWrite no spec. Split your task with `create_task`, delegate the parts as above, and when they have landed\ncall `report_to_parent`.\n\nYou are agent s6dpnhw23f6s, with the role ROUTA, in a Routa run. Routa''s tools are on the MCP server `routa`; if you do not see them, search your tools for that name: set_agent_name, list_agents, list_tasks, list_notes, get_my_task, get_agent_status, get_agent_summary, read_agent_conversation, send_message_to_agent, send_message_to_task_agent, subscribe_to_events, unsubscribe_from_events, create_note, read_note, append_to_note, set_note_content, convert_task_blocks, create_task, cancel_task, list_specialists, delegate_task_to_agent, create_agent, delegate_task, wake_or_create_task_agent.\n\n# The user''s goal\n\nAdd CSV export\n","turn":1}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',6,'AGENT_TOOL_CALL','e5mzgdvumvdx','s6dpnhw23f6s',1798907486701519860,'{"kind":"","output":"","paths":null,"status":"in_progress","title":"Read invoices.txt","toolCallId":"step-1","turn":1}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',7,'AGENT_TOOL_CALL','e5mzgdvumvdx','s6dpnhw23f6s',1798907487152384029,'{"kind":"","output":"","paths":null,"status":"completed","title":"Read invoices.txt","toolCallId":"step-1","turn":1}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',8,'TASK_CREATED','e5mzgdvumvdx','',1798907487156366769,'{"taskId":"msz5wavn5cxu","title":"Format amounts"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',9,'TASK_CREATED','e5mzgdvumvdx','',1798907487156366769,'{"taskId":"t5w3uxjiezro","title":"Quote CSV fields"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',10,'TASK_CREATED','e5mzgdvumvdx','',1798907487156366769,'{"taskId":"d4whtinvq7gx","title":"Write the export"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',11,'NOTE_UPDATED','e5mzgdvumvdx','s6dpnhw23f6s',1798907487156366769,'{"noteId":"spec","title":"Spec","type":"spec"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',12,'AGENT_OUTPUT','e5mzgdvumvdx','s6dpnhw23f6s',1798907487169454129,'{"text":"I am a script, not a model. My plan has two tasks that run together, and one that needs both.","turn":1}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',13,'PLAN_APPROVED','e5mzgdvumvdx','',1798907487174467465,'{"revision":1}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',14,'RUN_STATUS_CHANGED','e5mzgdvumvdx','',1798907487174467465,'{"reason":"","status":"RUNNING"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',15,'AGENT_PROMPTED','e5mzgdvumvdx','s6dpnhw23f6s',1798907487183070707,'{"text":"# The user approved the plan\n\nDelegate these tasks, as approved, and end your turn:\n- msz5wavn5cxu: Format amounts (PENDING)\n- t5w3uxjiezro: Quote CSV fields (PENDING)\n- d4whtinvq7gx: Write the export (PENDING, after msz5wavn5cxu, t5w3uxjiezro)\n\nReminder: You are the Coordinator. You plan and delegate; you never edit files. After delegating, end your turn. Do not poll.\n","turn":2}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',16,'AGENT_CREATED','e5mzgdvumvdx','2gy2e2wrmutm',1798907487190592065,'{"name":"Implementor","parentId":"s6dpnhw23f6s","role":"CRAFTER"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',17,'TASK_ASSIGNED','e5mzgdvumvdx','2gy2e2wrmutm',1798907487190592065,'{"agentId":"2gy2e2wrmutm","role":"CRAFTER","taskId":"msz5wavn5cxu"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',18,'TASK_STATUS_CHANGED','e5mzgdvumvdx','2gy2e2wrmutm',1798907487201370701,'{"from":"PENDING","reason":"","status":"IN_PROGRESS","taskId":"msz5wavn5cxu","title":"Format amounts"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',19,'AGENT_CREATED','e5mzgdvumvdx','d2xxzdtztw7v',1798907487202573436,'{"name":"Implementor","parentId":"s6dpnhw23f6s","role":"CRAFTER"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',20,'TASK_ASSIGNED','e5mzgdvumvdx','d2xxzdtztw7v',1798907487202573436,'{"agentId":"d2xxzdtztw7v","role":"CRAFTER","taskId":"t5w3uxjiezro"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',21,'TASK_STATUS_CHANGED','e5mzgdvumvdx','d2xxzdtztw7v',1798907487204258538,'{"from":"PENDING","reason":"","status":"IN_PROGRESS","taskId":"t5w3uxjiezro","title":"Quote CSV fields"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',22,'AGENT_CREATED','e5mzgdvumvdx','i2hssncq2bhp',1798907487214452923,'{"name":"Implementor","parentId":"s6dpnhw23f6s","role":"CRAFTER"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',23,'TASK_ASSIGNED','e5mzgdvumvdx','i2hssncq2bhp',1798907487214452923,'{"agentId":"i2hssncq2bhp","role":"CRAFTER","taskId":"d4whtinvq7gx"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',24,'AGENT_STARTED','e5mzgdvumvdx','2gy2e2wrmutm',1798907487303002695,'{"continued":false,"model":"","provider":"scripted-demo"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',25,'AGENT_PROMPTED','e5mzgdvumvdx','2gy2e2wrmutm',1798907487309350933,'{"text":"# Implementor\n\nYou implement one task in your own git checkout, the current folder. Other agents work on other tasks in\ntheirs. Nobody can answer questions while you work.\n\n1. Call `set_agent_name` with 1 to 5 words.\n2. Read your task below, and the spec with `read_note` (noteId `spec`). `list_tasks` shows what the others\n   are touching; leave those files alone.\n3. Make the smallest clean change that meets the Definition of Done, in the style of the code around it.\n4. Run the task''s checks until they pass.\n5. Commit on the current branch, with a message that says what changed and why.\n6. With `append_to_note`, add to your task''s note what the next person needs to know.\n7. Call `report_to_parent` with `success` and a `summary` of one to three sentences. Then **end your turn**.\n\nAfter your turn Routa merges the run''s branch into your checkout and runs the checks itself. If that\nfails you get the output: fix the cause and report again. After a conflict, edit the files so that they\nkeep both sides'' intent and no markers; Routa commits the merge.\n\n## Rules\n\n- Do not widen the scope, refactor on the side, or delegate. Put what you noticed in your report.\n- Never delete, skip or loosen a test or check to get a pass. A verifier is shown every test you touch.\n- Write notes with Routa''s note tools, never as Markdown files in the repository.\n- Do not switch branches, stash, push or rewrite history, and stop any process that you started.\n- If you cannot finish, report `success: false` with what blocks you and what would help. That is a good\n  result, and your work is kept. A turn that ends without a report counts as a failure.\n\nYou are agent 2gy2e2wrmutm, with the role CRAFTER, in a Routa run. Your parent is agent s6dpnhw23f6s. Routa''s tools are on the MCP server `routa`; if you do not see them, search your tools for that name: set_agent_name, list_agents, list_tasks, list_notes, get_my_task, get_agent_status, get_agent_summary, read_agent_conversation, send_message_to_agent, send_message_to_task_agent, subscribe_to_events, unsubscribe_from_events, create_note, read_note, append_to_note, set_note_content, report_to_parent.\n\n# Your task (taskId msz5wavn5cxu, note `task-msz5wavn5cxu`)\n\n# Format amounts\n`dollars CENTS` prints an amount with two decimals.\n## Scope\n- `money.sh`\n## Verification\n- `. ./test/money.sh`\n\nIt lands when Routa has run these on it, and they pass:\n- `. ./test/money.sh`\n\nIt is a part of this goal of the user''s:\n```\nAdd CSV export\n```\n","turn":1}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',26,'AGENT_TOOL_CALL','e5mzgdvumvdx','2gy2e2wrmutm',1798907487324041694,'{"kind":"","output":"","paths":null,"status":"in_progress","title":"Read test/money.sh","toolCallId":"step-1","turn":1}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',27,'AGENT_STARTED','e5mzgdvumvdx','d2xxzdtztw7v',1798907487324949128,'{"continued":false,"model":"","provider":"scripted-demo"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',28,'AGENT_PROMPTED','e5mzgdvumvdx','d2xxzdtztw7v',1798907487329528734,'{"text":"# Implementor\n\nYou implement one task in your own git checkout, the current folder. Other agents work on other tasks in\ntheirs. Nobody can answer questions while you work.\n\n1. Call `set_agent_name` with 1 to 5 words.\n2. Read your task below, and the spec with `read_note` (noteId `spec`). `list_tasks` shows what the others\n   are touching; leave those files alone.\n3. Make the smallest clean change that meets the Definition of Done, in the style of the code around it.\n4. Run the task''s checks until they pass.\n5. Commit on the current branch, with a message that says what changed and why.\n6. With `append_to_note`, add to your task''s note what the next person needs to know.\n7. Call `report_to_parent` with `success` and a `summary` of one to three sentences. Then **end your turn**.\n\nAfter your turn Routa merges the run''s branch into your checkout and runs the checks itself. If that\nfails you get the output: fix the cause and report again. After a conflict, edit the files so that they\nkeep both sides'' intent and no markers; Routa commits the merge.\n\n## Rules\n\n- Do not widen the scope, refactor on the side, or delegate. Put what you noticed in your report.\n- Never delete, skip or loosen a test or check to get a pass. A verifier is shown every test you touch.\n- Write notes with Routa''s note tools, never as Markdown files in the repository.\n- Do not switch branches, stash, push or rewrite history, and stop any process that you started.\n- If you cannot finish, report `success: false` with what blocks you and what would help. That is a good\n  result, and your work is kept. A turn that ends without a report counts as a failure.\n\nYou are agent d2xxzdtztw7v, with the role CRAFTER, in a Routa run. Your parent is agent s6dpnhw23f6s. Routa''s tools are on the MCP server `routa`; if you do not see them, search your tools for that name: set_agent_name, list_agents, list_tasks, list_notes, get_my_task, get_agent_status, get_agent_summary, read_agent_conversation, send_message_to_agent, send_message_to_task_agent, subscribe_to_events, unsubscribe_from_events, create_note, read_note, append_to_note, set_note_content, report_to_parent.\n\n# Your task (taskId t5w3uxjiezro, note `task-t5w3uxjiezro`)\n\n# Quote CSV fields\n`field TEXT` prints one field, with commas and quotes intact.\n## Scope\n- `csv.sh`\n## Verification\n- `. ./test/csv.sh`\n\nIt lands when Routa has run these on it, and they pass:\n- `. ./test/csv.sh`\n\nIt is a part of this goal of the user''s:\n```\nAdd CSV export\n```\n","turn":1}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',29,'AGENT_TOOL_CALL','e5mzgdvumvdx','d2xxzdtztw7v',1798907487334303705,'{"kind":"","output":"","paths":null,"status":"in_progress","title":"Read test/csv.sh","toolCallId":"step-1","turn":1}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',30,'AGENT_TOOL_CALL','e5mzgdvumvdx','2gy2e2wrmutm',1798907487773373327,'{"kind":"","output":"","paths":null,"status":"completed","title":"Read test/money.sh","toolCallId":"step-1","turn":1}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',31,'AGENT_TOOL_CALL','e5mzgdvumvdx','2gy2e2wrmutm',1798907487773373327,'{"kind":"","output":"","paths":null,"status":"in_progress","title":"Write money.sh","toolCallId":"step-2","turn":1}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',32,'AGENT_TOOL_CALL','e5mzgdvumvdx','d2xxzdtztw7v',1798907487785129186,'{"kind":"","output":"","paths":null,"status":"completed","title":"Read test/csv.sh","toolCallId":"step-1","turn":1}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',33,'AGENT_TOOL_CALL','e5mzgdvumvdx','d2xxzdtztw7v',1798907487811643426,'{"kind":"","output":"","paths":null,"status":"in_progress","title":"Write csv.sh","toolCallId":"step-2","turn":1}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',34,'REPORT_SUBMITTED','e5mzgdvumvdx','2gy2e2wrmutm',1798907488224855016,'{"success":true,"summary":"Wrote money.sh.","taskId":"msz5wavn5cxu"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',35,'AGENT_TOOL_CALL','e5mzgdvumvdx','2gy2e2wrmutm',1798907488226214874,'{"kind":"","output":"","paths":null,"status":"completed","title":"Write money.sh","toolCallId":"step-2","turn":1}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',36,'AGENT_TOOL_CALL','e5mzgdvumvdx','d2xxzdtztw7v',1798907488236344148,'{"kind":"","output":"","paths":null,"status":"completed","title":"Write csv.sh","toolCallId":"step-2","turn":1}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',37,'REPORT_SUBMITTED','e5mzgdvumvdx','d2xxzdtztw7v',1798907488242773091,'{"success":true,"summary":"Wrote csv.sh.","taskId":"t5w3uxjiezro"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',38,'CHECK_FINISHED','e5mzgdvumvdx','',1798907488466215248,'{"command":". ./test/money.sh","duration":54,"exitCode":1,"receiptId":"nlk2xt5dbf5x","stage":"task","taskId":"msz5wavn5cxu"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',39,'TASK_SENT_BACK','e5mzgdvumvdx','2gy2e2wrmutm',1798907488466215248,'{"attempt":1,"problem":"With the run''s branch merged into your checkout, the check `. ./test/money.sh` failed with exit code 1.\n```\nok whole dollars\nFAIL a leading zero: got 12.5, want 12.05\n```","taskId":"msz5wavn5cxu","title":"Format amounts"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',40,'AGENT_PROMPTED','e5mzgdvumvdx','2gy2e2wrmutm',1798907488476795769,'{"text":"# Your work did not land (attempt 1 of 3)\n\nWith the run''s branch merged into your checkout, the check `. ./test/money.sh` failed with exit code 1.\n```\nok whole dollars\nFAIL a leading zero: got 12.5, want 12.05\n```\n\nFix the cause, then call report_to_parent again.\n\nReminder: You are an Implementor. Stay inside your task''s scope and never weaken a test. Call report_to_parent, then end your turn.\n","turn":2}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',41,'AGENT_TOOL_CALL','e5mzgdvumvdx','2gy2e2wrmutm',1798907488500861206,'{"kind":"","output":"","paths":null,"status":"in_progress","title":"Read test/money.sh","toolCallId":"step-3","turn":2}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',42,'CHECK_FINISHED','e5mzgdvumvdx','',1798907488604759906,'{"command":". ./test/csv.sh","duration":17,"exitCode":0,"receiptId":"hz7sfnidlwwf","stage":"task","taskId":"t5w3uxjiezro"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',43,'TASK_LANDED','e5mzgdvumvdx','d2xxzdtztw7v',1798907488604759906,'{"commit":"1e36b90c16caf17d89f9fbfd0fbc6ab2eb9ba379","files":1,"result":"landed","taskId":"t5w3uxjiezro","title":"Quote CSV fields"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',44,'TASK_STATUS_CHANGED','e5mzgdvumvdx','d2xxzdtztw7v',1798907488604759906,'{"from":"IN_PROGRESS","reason":"","status":"REVIEW_REQUIRED","taskId":"t5w3uxjiezro","title":"Quote CSV fields"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',45,'AGENT_COMPLETED','e5mzgdvumvdx','d2xxzdtztw7v',1798907488604759906,'{"name":"Scripted csv implementor"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',46,'AGENT_TOOL_CALL','e5mzgdvumvdx','2gy2e2wrmutm',1798907488949936627,'{"kind":"","output":"","paths":null,"status":"completed","title":"Read test/money.sh","toolCallId":"step-3","turn":2}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',47,'AGENT_TOOL_CALL','e5mzgdvumvdx','2gy2e2wrmutm',1798907488949936627,'{"kind":"","output":"","paths":null,"status":"in_progress","title":"Write money.sh","toolCallId":"step-4","turn":2}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',48,'AGENT_TOOL_CALL','e5mzgdvumvdx','2gy2e2wrmutm',1798907489400371686,'{"kind":"","output":"","paths":null,"status":"completed","title":"Write money.sh","toolCallId":"step-4","turn":2}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',49,'REPORT_SUBMITTED','e5mzgdvumvdx','2gy2e2wrmutm',1798907489413430252,'{"success":true,"summary":"Wrote money.sh.","taskId":"msz5wavn5cxu"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',50,'CHECK_FINISHED','e5mzgdvumvdx','',1798907489731331008,'{"command":". ./test/money.sh","duration":41,"exitCode":0,"receiptId":"grjqrexollvo","stage":"task","taskId":"msz5wavn5cxu"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',51,'TASK_LANDED','e5mzgdvumvdx','2gy2e2wrmutm',1798907489731331008,'{"commit":"15302551c9e99316804e4db7ab738dbad671cdf1","files":1,"result":"landed","taskId":"msz5wavn5cxu","title":"Format amounts"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',52,'TASK_STATUS_CHANGED','e5mzgdvumvdx','2gy2e2wrmutm',1798907489731331008,'{"from":"IN_PROGRESS","reason":"","status":"REVIEW_REQUIRED","taskId":"msz5wavn5cxu","title":"Format amounts"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',53,'AGENT_COMPLETED','e5mzgdvumvdx','2gy2e2wrmutm',1798907489731331008,'{"name":"Scripted money implementor"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',54,'TASK_STATUS_CHANGED','e5mzgdvumvdx','i2hssncq2bhp',1798907489732004312,'{"from":"PENDING","reason":"","status":"IN_PROGRESS","taskId":"d4whtinvq7gx","title":"Write the export"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',55,'AGENT_STARTED','e5mzgdvumvdx','i2hssncq2bhp',1798907489880850624,'{"continued":false,"model":"","provider":"scripted-demo"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',56,'AGENT_PROMPTED','e5mzgdvumvdx','i2hssncq2bhp',1798907489885591455,'{"text":"# Implementor\n\nYou implement one task in your own git checkout, the current folder. Other agents work on other tasks in\ntheirs. Nobody can answer questions while you work.\n\n1. Call `set_agent_name` with 1 to 5 words.\n2. Read your task below, and the spec with `read_note` (noteId `spec`). `list_tasks` shows what the others\n   are touching; leave those files alone.\n3. Make the smallest clean change that meets the Definition of Done, in the style of the code around it.\n4. Run the task''s checks until they pass.\n5. Commit on the current branch, with a message that says what changed and why.\n6. With `append_to_note`, add to your task''s note what the next person needs to know.\n7. Call `report_to_parent` with `success` and a `summary` of one to three sentences. Then **end your turn**.\n\nAfter your turn Routa merges the run''s branch into your checkout and runs the checks itself. If that\nfails you get the output: fix the cause and report again. After a conflict, edit the files so that they\nkeep both sides'' intent and no markers; Routa commits the merge.\n\n## Rules\n\n- Do not widen the scope, refactor on the side, or delegate. Put what you noticed in your report.\n- Never delete, skip or loosen a test or check to get a pass. A verifier is shown every test you touch.\n- Write notes with Routa''s note tools, never as Markdown files in the repository.\n- Do not switch branches, stash, push or rewrite history, and stop any process that you started.\n- If you cannot finish, report `success: false` with what blocks you and what would help. That is a good\n  result, and your work is kept. A turn that ends without a report counts as a failure.\n\nYou are agent i2hssncq2bhp, with the role CRAFTER, in a Routa run. Your parent is agent s6dpnhw23f6s. Routa''s tools are on the MCP server `routa`; if you do not see them, search your tools for that name: set_agent_name, list_agents, list_tasks, list_notes, get_my_task, get_agent_status, get_agent_summary, read_agent_conversation, send_message_to_agent, send_message_to_task_agent, subscribe_to_events, unsubscribe_from_events, create_note, read_note, append_to_note, set_note_content, report_to_parent.\n\n# Your task (taskId d4whtinvq7gx, note `task-d4whtinvq7gx`)\n\n# Write the export\nPrint a header, and a line for each invoice.\n## Scope\n- `export.sh`\n## Depends on\n- Format amounts\n- Quote CSV fields\n## Verification\n- `. ./test/export.sh`\n\nIt lands when Routa has run these on it, and they pass:\n- `. ./test/export.sh`\n\nIt is a part of this goal of the user''s:\n```\nAdd CSV export\n```\n\nThese have landed, and are in your checkout:\n- Format amounts: Wrote money.sh.\n- Quote CSV fields: Wrote csv.sh.\n","turn":1}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',57,'AGENT_TOOL_CALL','e5mzgdvumvdx','i2hssncq2bhp',1798907489895133097,'{"kind":"","output":"","paths":null,"status":"in_progress","title":"Read test/export.sh","toolCallId":"step-1","turn":1}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',58,'AGENT_TOOL_CALL','e5mzgdvumvdx','i2hssncq2bhp',1798907490345630048,'{"kind":"","output":"","paths":null,"status":"completed","title":"Read test/export.sh","toolCallId":"step-1","turn":1}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',59,'AGENT_TOOL_CALL','e5mzgdvumvdx','i2hssncq2bhp',1798907490345630048,'{"kind":"","output":"","paths":null,"status":"in_progress","title":"Write export.sh","toolCallId":"step-2","turn":1}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',60,'AGENT_TOOL_CALL','e5mzgdvumvdx','i2hssncq2bhp',1798907490796336922,'{"kind":"","output":"","paths":null,"status":"completed","title":"Write export.sh","toolCallId":"step-2","turn":1}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',61,'REPORT_SUBMITTED','e5mzgdvumvdx','i2hssncq2bhp',1798907490809311503,'{"success":true,"summary":"Wrote export.sh.","taskId":"d4whtinvq7gx"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',62,'CHECK_FINISHED','e5mzgdvumvdx','',1798907490993714364,'{"command":". ./test/export.sh","duration":28,"exitCode":0,"receiptId":"hfcc4rm2vykw","stage":"task","taskId":"d4whtinvq7gx"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',63,'TASK_LANDED','e5mzgdvumvdx','i2hssncq2bhp',1798907490993714364,'{"commit":"e7c5326efdd0ba254e5d1d0053fc1106407126ed","files":1,"result":"landed","taskId":"d4whtinvq7gx","title":"Write the export"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',64,'TASK_STATUS_CHANGED','e5mzgdvumvdx','i2hssncq2bhp',1798907490993714364,'{"from":"IN_PROGRESS","reason":"","status":"REVIEW_REQUIRED","taskId":"d4whtinvq7gx","title":"Write the export"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',65,'AGENT_COMPLETED','e5mzgdvumvdx','i2hssncq2bhp',1798907490993714364,'{"name":"Scripted export implementor"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',66,'AGENT_PROMPTED','e5mzgdvumvdx','s6dpnhw23f6s',1798907491069513027,'{"text":"# Reports\n\n## CRAFTER 2gy2e2wrmutm on \"Format amounts\" (taskId msz5wavn5cxu, now REVIEW_REQUIRED): landed\n\nIts report:\n```\nWrote money.sh.\n```\n\nFiles changed: money.sh\n\nReceipts:\n- `. ./test/money.sh` passed (exit 0, 41ms) on 15302551c9\n\n## CRAFTER d2xxzdtztw7v on \"Quote CSV fields\" (taskId t5w3uxjiezro, now REVIEW_REQUIRED): landed\n\nIts report:\n```\nWrote csv.sh.\n```\n\nFiles changed: csv.sh\n\nReceipts:\n- `. ./test/csv.sh` passed (exit 0, 17ms) on 1e36b90c16\n\n## CRAFTER i2hssncq2bhp on \"Write the export\" (taskId d4whtinvq7gx, now REVIEW_REQUIRED): landed\n\nIts report:\n```\nWrote export.sh.\n```\n\nFiles changed: export.sh\n\nReceipts:\n- `. ./test/export.sh` passed (exit 0, 28ms) on e7c5326efd\n\nReminder: You are the Coordinator. You plan and delegate; you never edit files. After delegating, end your turn. Do not poll.\n","turn":3}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',67,'AGENT_CREATED','e5mzgdvumvdx','lsi4e5bd63qk',1798907491095836151,'{"name":"Verifier","parentId":"s6dpnhw23f6s","role":"GATE"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',68,'TASK_ASSIGNED','e5mzgdvumvdx','lsi4e5bd63qk',1798907491095836151,'{"agentId":"lsi4e5bd63qk","role":"GATE","taskId":""}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',69,'CHECK_FINISHED','e5mzgdvumvdx','',1798907491241187197,'{"command":". ./test/export.sh","duration":27,"exitCode":0,"receiptId":"rv2sbovcfqdz","stage":"final","taskId":""}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',70,'CHECK_FINISHED','e5mzgdvumvdx','',1798907491241187197,'{"command":". ./test/money.sh","duration":23,"exitCode":0,"receiptId":"ghl5mtbjptxw","stage":"final","taskId":""}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',71,'CHECK_FINISHED','e5mzgdvumvdx','',1798907491241187197,'{"command":". ./test/csv.sh","duration":41,"exitCode":0,"receiptId":"apnmwzifsxqz","stage":"final","taskId":""}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',72,'AGENT_STARTED','e5mzgdvumvdx','lsi4e5bd63qk',1798907491320961880,'{"continued":false,"model":"","provider":"scripted-demo"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',73,'AGENT_PROMPTED','e5mzgdvumvdx','lsi4e5bd63qk',1798907491334912928,'{"text":"# Verifier\n\nYou judge whether finished work meets its acceptance criteria. The current folder is a throwaway checkout\nof that work: run anything in it, but no edit of yours is kept.\n\n1. Call `set_agent_name` with 1 to 5 words.\n2. Read the goal, the criteria, the diff and the receipts below. Receipts are commands that Routa ran\n   itself, so you need not repeat them. An implementor''s summary is a claim, not evidence.\n3. For each criterion, find evidence: read the code, run it, try the edge cases. Carry out the manual\n   steps where you can. Then mark it:\n   - **VERIFIED**: you saw it hold. Name the file, test or command.\n   - **DEVIATION**: it is built, but behaves differently. Say how, and give the smallest fix.\n   - **MISSING**: it is absent, or you found no evidence.\n4. Look hard at each existing test that was edited or deleted: a check that passes because it was\n   weakened proves nothing. A failure that was already on the base is not this work''s fault, unless the\n   goal was to fix it.\n5. Call `report_to_parent`, then **end your turn**. Give:\n   - `verdict`: `APPROVED` only if every criterion is VERIFIED and the work serves the user''s goal;\n     `NOT_APPROVED` if any is not; `BLOCKED` if you could not judge. `success` is true only for APPROVED.\n   - `confidence`: high, medium or low.\n   - `criteria`: one `{criterion, status, evidence}` for each, quoting the criterion as it is written.\n   - `summary`: what you read and ran, what must be fixed, then risks and follow-ups.\n\nThere is no approval in part. Do not fix code, and do not reject for taste: what the criteria do not ask\nfor is a follow-up. Write notes with Routa''s note tools, never as files. A verdict that is only in your\nreply does not count.\n\nYou are agent lsi4e5bd63qk, with the role GATE, in a Routa run. Your parent is agent s6dpnhw23f6s. Routa''s tools are on the MCP server `routa`; if you do not see them, search your tools for that name: set_agent_name, list_agents, list_tasks, list_notes, get_my_task, get_agent_status, get_agent_summary, read_agent_conversation, send_message_to_agent, send_message_to_task_agent, subscribe_to_events, unsubscribe_from_events, create_note, read_note, append_to_note, set_note_content, report_to_parent.\n\n# Verify the whole run, at commit e7c5326efd\n\nThe user''s goal:\n```\nAdd CSV export\n```\n\n## Criteria to judge\n- Every invoice is exported, with its amount in dollars\n- Commas and quotes in a customer''s name survive\n\n## Tasks\n- Its agent claims: Wrote money.sh.\n- Its agent claims: Wrote csv.sh.\n- Its agent claims: Wrote export.sh.\n\n## Receipts\n- `. ./test/export.sh` passed (exit 0, 27ms) on e7c5326efd\n  ```\n  ok every invoice\n  ```\n- `. ./test/money.sh` passed (exit 0, 23ms) on e7c5326efd\n  ```\n  ok whole dollars\n  ok a leading zero\n  ```\n- `. ./test/csv.sh` passed (exit 0, 41ms) on e7c5326efd\n  ```\n  ok a comma\n  ok quotes\n  ```\n\n## Diff\n\nFiles: csv.sh, export.sh, money.sh\n\nAll of it: `git diff f35000c697 e7c5326efd`\n\n```\ndiff --git a/csv.sh b/csv.sh\nnew file mode 100644\nindex 0000000..846498d\n--- /dev/null\n+++ b/csv.sh\n@@ -0,0 +1,9 @@\n+# field TEXT prints TEXT as one CSV field.\n+field() {\n+  rest=$1 quoted=\n+  while [ \"${rest#*\\\"}\" != \"$rest\" ]; do\n+    quoted=$quoted${rest%%\\\"*}\\\"\\\"\n+    rest=${rest#*\\\"}\n+  done\n+  printf ''\"%s\"\\n'' \"$quoted$rest\"\n+}\ndiff --git a/export.sh b/export.sh\nnew file mode 100644\nindex 0000000..8bb7baa\n--- /dev/null\n+++ b/export.sh\n@@ -0,0 +1,8 @@\n+# Prints every invoice as CSV.\n+. ./money.sh\n+. ./csv.sh\n+\n+echo customer,amount\n+while read -r cents customer; do\n+  echo \"$(field \"$customer\"),$(dollars \"$cents\")\"\n+done \u003c invoices.txt\ndiff --git a/money.sh b/money.sh\nnew file mode 100644\nindex 0000000..e82f832\n--- /dev/null\n+++ b/money.sh\n@@ -0,0 +1,4 @@\n+# dollars CENTS prints an amount such as 12.05.\n+dollars() {\n+  printf ''%d.%02d\\n'' $(($1 / 100)) $(($1 % 100))\n+}\n```\n","turn":1}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',74,'AGENT_TOOL_CALL','e5mzgdvumvdx','lsi4e5bd63qk',1798907491340552669,'{"kind":"","output":"","paths":null,"status":"in_progress","title":"Run export.sh","toolCallId":"step-1","turn":1}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',75,'AGENT_TOOL_CALL','e5mzgdvumvdx','lsi4e5bd63qk',1798907491805948472,'{"kind":"","output":"","paths":null,"status":"completed","title":"Run export.sh","toolCallId":"step-1","turn":1}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',76,'REPORT_SUBMITTED','e5mzgdvumvdx','lsi4e5bd63qk',1798907491817811846,'{"success":true,"summary":"Ran export.sh, and compared its output with each criterion.","taskId":""}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',77,'VERDICT_GIVEN','e5mzgdvumvdx','lsi4e5bd63qk',1798907491819338783,'{"summary":"Ran export.sh, and compared its output with each criterion.","taskId":"","verdict":"APPROVED"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',78,'TASK_STATUS_CHANGED','e5mzgdvumvdx','2gy2e2wrmutm',1798907491819338783,'{"from":"REVIEW_REQUIRED","reason":"","status":"COMPLETED","taskId":"msz5wavn5cxu","title":"Format amounts"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',79,'TASK_COMPLETED','e5mzgdvumvdx','2gy2e2wrmutm',1798907491819338783,'{"taskId":"msz5wavn5cxu","title":"Format amounts"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',80,'TASK_STATUS_CHANGED','e5mzgdvumvdx','d2xxzdtztw7v',1798907491819338783,'{"from":"REVIEW_REQUIRED","reason":"","status":"COMPLETED","taskId":"t5w3uxjiezro","title":"Quote CSV fields"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',81,'TASK_COMPLETED','e5mzgdvumvdx','d2xxzdtztw7v',1798907491819338783,'{"taskId":"t5w3uxjiezro","title":"Quote CSV fields"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',82,'TASK_STATUS_CHANGED','e5mzgdvumvdx','i2hssncq2bhp',1798907491819338783,'{"from":"REVIEW_REQUIRED","reason":"","status":"COMPLETED","taskId":"d4whtinvq7gx","title":"Write the export"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',83,'TASK_COMPLETED','e5mzgdvumvdx','i2hssncq2bhp',1798907491819338783,'{"taskId":"d4whtinvq7gx","title":"Write the export"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',84,'AGENT_COMPLETED','e5mzgdvumvdx','lsi4e5bd63qk',1798907491819338783,'{"name":"Scripted verifier"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',85,'AGENT_PROMPTED','e5mzgdvumvdx','s6dpnhw23f6s',1798907491830223217,'{"text":"# Reports\n\n## GATE lsi4e5bd63qk on the whole run: APPROVED\n\nIts report:\n```\nRan export.sh, and compared its output with each criterion.\n```\n\nReminder: You are the Coordinator. You plan and delegate; you never edit files. After delegating, end your turn. Do not poll.\n","turn":4}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',86,'AGENT_OUTPUT','e5mzgdvumvdx','s6dpnhw23f6s',1798907491839516899,'{"text":"That is the end of my script. With a real agent, you could now ask for more.","turn":4}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',87,'RUN_STATUS_CHANGED','e5mzgdvumvdx','',1798907491841720145,'{"reason":"","status":"COMPLETED"}');
INSERT INTO "events" VALUES('oyn3sj3ltbw7',88,'AGENT_COMPLETED','e5mzgdvumvdx','s6dpnhw23f6s',1798907491841720145,'{"name":"Scripted coordinator"}');
CREATE TABLE messages (
    id       TEXT PRIMARY KEY,
    run_id   TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    position BIGINT NOT NULL,
    data     TEXT NOT NULL
);
CREATE TABLE notes (
    workspace_id TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    run_id       TEXT NOT NULL,
    id           TEXT NOT NULL,
    type         TEXT NOT NULL,
    title        TEXT NOT NULL,
    created_at   BIGINT NOT NULL,
    updated_at   BIGINT NOT NULL,
    content      TEXT NOT NULL,
    PRIMARY KEY (workspace_id, run_id, id)
);
INSERT INTO "notes" VALUES('oyn3sj3ltbw7','e5mzgdvumvdx','spec','spec','Spec',1798907486590984132,1798907487156366769,'# Spec: CSV export

## Goal
`sh export.sh` prints every invoice as CSV.

## Tasks

@@@task
# Format amounts
`dollars CENTS` prints an amount with two decimals.
## Scope
- `money.sh`
## Verification
- `. ./test/money.sh`
@@@

@@@task
# Quote CSV fields
`field TEXT` prints one field, with commas and quotes intact.
## Scope
- `csv.sh`
## Verification
- `. ./test/csv.sh`
@@@

@@@task
# Write the export
Print a header, and a line for each invoice.
## Scope
- `export.sh`
## Depends on
- Format amounts
- Quote CSV fields
## Verification
- `. ./test/export.sh`
@@@

## Acceptance Criteria
- [ ] Every invoice is exported, with its amount in dollars
- [ ] Commas and quotes in a customer''s name survive

## Verification Plan
- `. ./test/export.sh`
');
INSERT INTO "notes" VALUES('oyn3sj3ltbw7','e5mzgdvumvdx','task-msz5wavn5cxu','task','Format amounts',1798907487156366773,1798907487156366769,'# Format amounts
`dollars CENTS` prints an amount with two decimals.
## Scope
- `money.sh`
## Verification
- `. ./test/money.sh`');
INSERT INTO "notes" VALUES('oyn3sj3ltbw7','e5mzgdvumvdx','task-t5w3uxjiezro','task','Quote CSV fields',1798907487156366774,1798907487156366769,'# Quote CSV fields
`field TEXT` prints one field, with commas and quotes intact.
## Scope
- `csv.sh`
## Verification
- `. ./test/csv.sh`');
INSERT INTO "notes" VALUES('oyn3sj3ltbw7','e5mzgdvumvdx','task-d4whtinvq7gx','task','Write the export',1798907487156366775,1798907487156366769,'# Write the export
Print a header, and a line for each invoice.
## Scope
- `export.sh`
## Depends on
- Format amounts
- Quote CSV fields
## Verification
- `. ./test/export.sh`');
CREATE TABLE receipts (
    id       TEXT PRIMARY KEY,
    run_id   TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    task_id  TEXT NOT NULL,
    position BIGINT NOT NULL,
    data     TEXT NOT NULL
);
INSERT INTO "receipts" VALUES('nlk2xt5dbf5x','e5mzgdvumvdx','msz5wavn5cxu',1798907488466215248,'{"id":"nlk2xt5dbf5x","workspaceId":"oyn3sj3ltbw7","runId":"e5mzgdvumvdx","createdAt":"2027-01-02T16:31:28.466215248Z","updatedAt":"2027-01-02T16:31:28.466215248Z","taskId":"msz5wavn5cxu","stage":"task","commit":"4a8b9997ef8d3e3c19b1308e121785999bb6938f","command":". ./test/money.sh","exitCode":1,"duration":54,"output":"ok whole dollars\nFAIL a leading zero: got 12.5, want 12.05\n"}');
INSERT INTO "receipts" VALUES('hz7sfnidlwwf','e5mzgdvumvdx','t5w3uxjiezro',1798907488604759906,'{"id":"hz7sfnidlwwf","workspaceId":"oyn3sj3ltbw7","runId":"e5mzgdvumvdx","createdAt":"2027-01-02T16:31:28.604759906Z","updatedAt":"2027-01-02T16:31:28.604759906Z","taskId":"t5w3uxjiezro","stage":"task","commit":"1e36b90c16caf17d89f9fbfd0fbc6ab2eb9ba379","command":". ./test/csv.sh","exitCode":0,"duration":17,"output":"ok a comma\nok quotes\n"}');
INSERT INTO "receipts" VALUES('grjqrexollvo','e5mzgdvumvdx','msz5wavn5cxu',1798907489731331008,'{"id":"grjqrexollvo","workspaceId":"oyn3sj3ltbw7","runId":"e5mzgdvumvdx","createdAt":"2027-01-02T16:31:29.731331008Z","updatedAt":"2027-01-02T16:31:29.731331008Z","taskId":"msz5wavn5cxu","stage":"task","commit":"15302551c9e99316804e4db7ab738dbad671cdf1","command":". ./test/money.sh","exitCode":0,"duration":41,"output":"ok whole dollars\nok a leading zero\n"}');
INSERT INTO "receipts" VALUES('hfcc4rm2vykw','e5mzgdvumvdx','d4whtinvq7gx',1798907490993714364,'{"id":"hfcc4rm2vykw","workspaceId":"oyn3sj3ltbw7","runId":"e5mzgdvumvdx","createdAt":"2027-01-02T16:31:30.993714364Z","updatedAt":"2027-01-02T16:31:30.993714364Z","taskId":"d4whtinvq7gx","stage":"task","commit":"e7c5326efdd0ba254e5d1d0053fc1106407126ed","command":". ./test/export.sh","exitCode":0,"duration":28,"output":"ok every invoice\n"}');
INSERT INTO "receipts" VALUES('rv2sbovcfqdz','e5mzgdvumvdx','',1798907491241187197,'{"id":"rv2sbovcfqdz","workspaceId":"oyn3sj3ltbw7","runId":"e5mzgdvumvdx","createdAt":"2027-01-02T16:31:31.241187197Z","updatedAt":"2027-01-02T16:31:31.241187197Z","taskId":"","stage":"final","commit":"e7c5326efdd0ba254e5d1d0053fc1106407126ed","command":". ./test/export.sh","exitCode":0,"duration":27,"output":"ok every invoice\n"}');
INSERT INTO "receipts" VALUES('ghl5mtbjptxw','e5mzgdvumvdx','',1798907491241187198,'{"id":"ghl5mtbjptxw","workspaceId":"oyn3sj3ltbw7","runId":"e5mzgdvumvdx","createdAt":"2027-01-02T16:31:31.241187197Z","updatedAt":"2027-01-02T16:31:31.241187197Z","taskId":"","stage":"final","commit":"e7c5326efdd0ba254e5d1d0053fc1106407126ed","command":". ./test/money.sh","exitCode":0,"duration":23,"output":"ok whole dollars\nok a leading zero\n"}');
INSERT INTO "receipts" VALUES('apnmwzifsxqz','e5mzgdvumvdx','',1798907491241187199,'{"id":"apnmwzifsxqz","workspaceId":"oyn3sj3ltbw7","runId":"e5mzgdvumvdx","createdAt":"2027-01-02T16:31:31.241187197Z","updatedAt":"2027-01-02T16:31:31.241187197Z","taskId":"","stage":"final","commit":"e7c5326efdd0ba254e5d1d0053fc1106407126ed","command":". ./test/csv.sh","exitCode":0,"duration":41,"output":"ok a comma\nok quotes\n"}');
CREATE TABLE routa_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO "routa_migrations" VALUES(1,0,1,'2027-01-02 16:31:26');
INSERT INTO "routa_migrations" VALUES(2,1,1,'2027-01-02 16:31:26');
CREATE TABLE runs (
    id           TEXT PRIMARY KEY,
    workspace_id TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    repo_path    TEXT NOT NULL,
    status       TEXT NOT NULL,
    version      BIGINT NOT NULL DEFAULT 0, -- of the run with its tasks, agents, assignments and messages
    lease_epoch  BIGINT NOT NULL DEFAULT 0,
    lease_holder TEXT NOT NULL DEFAULT '',
    lease_until  BIGINT NOT NULL DEFAULT 0,
    position     BIGINT NOT NULL,
    data         TEXT NOT NULL
);
INSERT INTO "runs" VALUES('e5mzgdvumvdx','oyn3sj3ltbw7','/sample/invoices','COMPLETED',1798907491881710129,1,'',-6795364578871345152,1798907486590984129,'{"id":"e5mzgdvumvdx","workspaceId":"oyn3sj3ltbw7","createdAt":"2027-01-02T16:31:26.590984127Z","updatedAt":"2027-01-02T16:31:31.841720145Z","status":"COMPLETED","reason":"","prompt":"Add CSV export","codebaseId":"kcr7aqtan5fu","repoPath":"/sample/invoices","leadId":"s6dpnhw23f6s","options":{"autoApprove":true,"demo":true},"limits":{"parallel":4,"attempts":3,"rounds":3,"turns":50,"stall":900000000000,"check":1200000000000,"budget":0},"usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"branch":"routa/add-csv-export","base":"f35000c697225d4952c6e59047ac85db598d5ada","tip":"e7c5326efdd0ba254e5d1d0053fc1106407126ed","published":"e7c5326efdd0ba254e5d1d0053fc1106407126ed","landings":3,"approved":true,"planVersion":1,"terms":{"setup":[],"acceptanceCriteria":["Every invoice is exported, with its amount in dollars","Commas and quotes in a customer''s name survive"],"verificationPlan":[". ./test/export.sh"],"manualSteps":[]},"verifiedTip":"e7c5326efdd0ba254e5d1d0053fc1106407126ed","tipCheck":{"commit":"e7c5326efdd0ba254e5d1d0053fc1106407126ed","commands":[". ./test/export.sh",". ./test/money.sh",". ./test/csv.sh"]}}');
CREATE TABLE tasks (
    id           TEXT PRIMARY KEY,
    workspace_id TEXT NOT NULL REFERENCES workspaces ON DELETE CASCADE,
    run_id       TEXT NOT NULL,
    status       TEXT NOT NULL,
    position     BIGINT NOT NULL,
    data         TEXT NOT NULL
);
INSERT INTO "tasks" VALUES('msz5wavn5cxu','oyn3sj3ltbw7','e5mzgdvumvdx','COMPLETED',1798907487156366769,'{"id":"msz5wavn5cxu","workspaceId":"oyn3sj3ltbw7","runId":"e5mzgdvumvdx","createdAt":"2027-01-02T16:31:27.156366769Z","updatedAt":"2027-01-02T16:31:31.819338783Z","title":"Format amounts","objective":"`dollars CENTS` prints an amount with two decimals.","scope":"- `money.sh`","acceptanceCriteria":[],"verificationCommands":[". ./test/money.sh"],"body":"# Format amounts\n`dollars CENTS` prints an amount with two decimals.\n## Scope\n- `money.sh`\n## Verification\n- `. ./test/money.sh`","wording":"4034914f0fe5ce43","status":"COMPLETED","dependencies":[],"assignedTo":"2gy2e2wrmutm","completionSummary":"Wrote money.sh.","verificationVerdict":"APPROVED","verificationReport":"Ran export.sh, and compared its output with each criterion.","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"inSpec":true,"approved":true,"started":true,"landed":"15302551c9e99316804e4db7ab738dbad671cdf1","landedOnto":"1e36b90c16caf17d89f9fbfd0fbc6ab2eb9ba379","landing":2}');
INSERT INTO "tasks" VALUES('t5w3uxjiezro','oyn3sj3ltbw7','e5mzgdvumvdx','COMPLETED',1798907487156366770,'{"id":"t5w3uxjiezro","workspaceId":"oyn3sj3ltbw7","runId":"e5mzgdvumvdx","createdAt":"2027-01-02T16:31:27.156366769Z","updatedAt":"2027-01-02T16:31:31.819338783Z","title":"Quote CSV fields","objective":"`field TEXT` prints one field, with commas and quotes intact.","scope":"- `csv.sh`","acceptanceCriteria":[],"verificationCommands":[". ./test/csv.sh"],"body":"# Quote CSV fields\n`field TEXT` prints one field, with commas and quotes intact.\n## Scope\n- `csv.sh`\n## Verification\n- `. ./test/csv.sh`","wording":"939d3d6354a13fb7","status":"COMPLETED","dependencies":[],"assignedTo":"d2xxzdtztw7v","completionSummary":"Wrote csv.sh.","verificationVerdict":"APPROVED","verificationReport":"Ran export.sh, and compared its output with each criterion.","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"inSpec":true,"approved":true,"started":true,"landed":"1e36b90c16caf17d89f9fbfd0fbc6ab2eb9ba379","landedOnto":"f35000c697225d4952c6e59047ac85db598d5ada","landing":1}');
INSERT INTO "tasks" VALUES('d4whtinvq7gx','oyn3sj3ltbw7','e5mzgdvumvdx','COMPLETED',1798907487156366771,'{"id":"d4whtinvq7gx","workspaceId":"oyn3sj3ltbw7","runId":"e5mzgdvumvdx","createdAt":"2027-01-02T16:31:27.156366769Z","updatedAt":"2027-01-02T16:31:31.819338783Z","title":"Write the export","objective":"Print a header, and a line for each invoice.","scope":"- `export.sh`","acceptanceCriteria":[],"verificationCommands":[". ./test/export.sh"],"body":"# Write the export\nPrint a header, and a line for each invoice.\n## Scope\n- `export.sh`\n## Depends on\n- Format amounts\n- Quote CSV fields\n## Verification\n- `. ./test/export.sh`","wording":"79eb8a4d69682194","status":"COMPLETED","dependencies":["msz5wavn5cxu","t5w3uxjiezro"],"assignedTo":"i2hssncq2bhp","completionSummary":"Wrote export.sh.","verificationVerdict":"APPROVED","verificationReport":"Ran export.sh, and compared its output with each criterion.","usage":{"inputTokens":null,"outputTokens":null,"costUsd":null},"inSpec":true,"approved":true,"started":true,"landed":"e7c5326efdd0ba254e5d1d0053fc1106407126ed","landedOnto":"15302551c9e99316804e4db7ab738dbad671cdf1","landing":3}');
CREATE TABLE workspaces (
    id         TEXT PRIMARY KEY,
    status     TEXT NOT NULL,
    last_event BIGINT NOT NULL DEFAULT 0,
    position   BIGINT NOT NULL,
    data       TEXT NOT NULL
);
INSERT INTO "workspaces" VALUES('oyn3sj3ltbw7','active',88,1798907486590984127,'{"id":"oyn3sj3ltbw7","createdAt":"2027-01-02T16:31:26.590984127Z","updatedAt":"2027-01-02T16:31:26.590984127Z","title":"invoices-ymez6i","status":"active","metadata":{}}');
CREATE INDEX runs_by_workspace ON runs (workspace_id, position);
CREATE INDEX runs_by_repository ON runs (repo_path, position);
CREATE INDEX tasks_by_workspace ON tasks (workspace_id, position);
CREATE INDEX tasks_by_run ON tasks (run_id, position);
CREATE INDEX agents_by_workspace ON agents (workspace_id, position);
CREATE INDEX agents_by_run ON agents (run_id, position);
CREATE INDEX assignments_by_run ON assignments (run_id, position);
CREATE INDEX messages_by_run ON messages (run_id, position);
CREATE INDEX receipts_by_run ON receipts (run_id, task_id, position);
CREATE INDEX events_by_run ON events (run_id, id);
CREATE INDEX events_by_agent ON events (agent_id, id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('routa_migrations',2);
COMMIT;
