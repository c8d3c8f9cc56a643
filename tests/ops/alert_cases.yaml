# For `promtool test rules`. Each alert is silent at first, and then fires.
rule_files: [../../helm/arbiter/alerts.yaml]

tests:
  - interval: 1m
    input_series:
      - series: 'arbiter_build_info{job="arbiter", component="gateway"}'
        values: 1 1 stale
      - series: 'arbiter_build_info{job="arbiter", component="resolver"}'
        values: 1x40
    alert_rule_test:
      - {alertname: ArbiterNoGateway, eval_time: 3m, exp_alerts: []}
      - alertname: ArbiterNoGateway
        eval_time: 5m
        exp_alerts:
          - exp_labels: {job: arbiter, severity: critical, component: gateway}
            exp_annotations:
              summary: "No gateway is running, so no game can reach Arbiter."
              runbook_url: docs/operate/runbook.md#arbiternogateway

  - interval: 1m
    input_series:
      - series: 'arbiter_build_info{job="arbiter", component="gateway"}'
        values: 1x40
      - series: 'arbiter_build_info{job="arbiter", component="resolver"}'
        values: 1 1 stale
    alert_rule_test:
      - {alertname: ArbiterNoResolver, eval_time: 3m, exp_alerts: []}
      - alertname: ArbiterNoResolver
        eval_time: 5m
        exp_alerts:
          - exp_labels: {job: arbiter, severity: critical, component: resolver}
            exp_annotations:
              summary: "No resolver is running, so no command or timer runs."
              runbook_url: docs/operate/runbook.md#arbiternoresolver

  - interval: 1m
    input_series:
      - series: 'up{job="arbiter", instance="a"}'
        values: 1 0x40
    alert_rule_test:
      - {alertname: ArbiterInstanceDown, eval_time: 5m, exp_alerts: []}
      - alertname: ArbiterInstanceDown
        eval_time: 7m
        exp_alerts:
          - exp_labels: {job: arbiter, severity: warning, instance: a}
            exp_annotations:
              summary: "a cannot be scraped."
              runbook_url: docs/operate/runbook.md#arbiterinstancedown

  - interval: 1m
    input_series:
      - series: 'process_start_time_seconds{job="arbiter", instance="a"}'
        values: 1 1 2 2 3 3 4x10
    alert_rule_test:
      - {alertname: ArbiterRestarting, eval_time: 5m, exp_alerts: []}
      - alertname: ArbiterRestarting
        eval_time: 7m
        exp_alerts:
          - exp_labels: {job: arbiter, severity: warning, instance: a}
            exp_annotations:
              summary: "a keeps restarting."
              runbook_url: docs/operate/runbook.md#arbiterrestarting

  - interval: 1m
    input_series:
      - series: 'arbiter_redis_up{job="arbiter", instance="a"}'
        values: 1 0x40
      - series: 'arbiter_redis_primaries_down{job="arbiter", instance="b"}'
        values: 0 1x40
    alert_rule_test:
      - {alertname: ArbiterRedisUnreachable, eval_time: 1m, exp_alerts: []}
      - alertname: ArbiterRedisUnreachable
        eval_time: 3m
        exp_alerts:
          - exp_labels: {job: arbiter, severity: critical}
            exp_annotations:
              summary: "2 of the services cannot use Redis."
              runbook_url: docs/operate/runbook.md#arbiterredisunreachable

  - interval: 1m
    input_series:
      - series: 'arbiter_redis_errors_total{job="arbiter", cause="out_of_memory"}'
        values: 0+5x40
    alert_rule_test:
      - {alertname: ArbiterRedisRefusing, eval_time: 2m, exp_alerts: []}
      - alertname: ArbiterRedisRefusing
        eval_time: 4m
        exp_alerts:
          - exp_labels: {job: arbiter, severity: critical, cause: out_of_memory}
            exp_annotations:
              summary: "Redis is refusing calls: out_of_memory."
              runbook_url: docs/operate/runbook.md#arbiterredisrefusing

  - interval: 1m
    input_series:
      - series: 'arbiter_redis_duration_seconds_bucket{job="arbiter", purpose="commit", le="0.1"}'
        values: 0+980x40
      - series: 'arbiter_redis_duration_seconds_bucket{job="arbiter", purpose="commit", le="0.25"}'
        values: 0+1000x40
      - series: 'arbiter_redis_duration_seconds_bucket{job="arbiter", purpose="commit", le="+Inf"}'
        values: 0+1000x40
    alert_rule_test:
      - {alertname: ArbiterRedisSlow, eval_time: 9m, exp_alerts: []}
      - alertname: ArbiterRedisSlow
        eval_time: 12m
        exp_alerts:
          - exp_labels: {job: arbiter, severity: warning}
            exp_annotations:
              summary: "More than 1% of commits take Redis over 100 ms."
              runbook_url: docs/operate/runbook.md#arbiterredisslow

  - interval: 1m
    input_series:
      - series: 'arbiter_requests_total{job="arbiter", code="OK"}'
        values: 0+950x40
      - series: 'arbiter_requests_total{job="arbiter", code="UNAVAILABLE"}'
        values: 0+50x40
    alert_rule_test:
      - {alertname: ArbiterRequestsFailing, eval_time: 3m, exp_alerts: []}
      - alertname: ArbiterRequestsFailing
        eval_time: 5m
        exp_alerts:
          - exp_labels: {job: arbiter, severity: critical}
            exp_annotations:
              summary: "5% of requests cannot be served."
              runbook_url: docs/operate/runbook.md#arbiterrequestsfailing

  - interval: 1m
    input_series:
      - series: 'arbiter_request_duration_seconds_bucket{job="arbiter", method="Execute", le="0.25"}'
        values: 0+980x40
      - series: 'arbiter_request_duration_seconds_bucket{job="arbiter", method="Execute", le="0.5"}'
        values: 0+1000x40
      - series: 'arbiter_request_duration_seconds_bucket{job="arbiter", method="Execute", le="+Inf"}'
        values: 0+1000x40
    alert_rule_test:
      - {alertname: ArbiterCommandsSlow, eval_time: 9m, exp_alerts: []}
      - alertname: ArbiterCommandsSlow
        eval_time: 12m
        exp_alerts:
          - exp_labels: {job: arbiter, severity: warning}
            exp_annotations:
              summary: "More than 1% of commands take over 250 ms."
              runbook_url: docs/operate/runbook.md#arbitercommandsslow

  - interval: 1m
    input_series:
      - series: 'arbiter_event_loop_cpu_seconds_total{job="arbiter", instance="a"}'
        values: 0+54x40
    alert_rule_test:
      - {alertname: ArbiterSaturated, eval_time: 9m, exp_alerts: []}
      - alertname: ArbiterSaturated
        eval_time: 16m
        exp_alerts:
          - exp_labels: {job: arbiter, severity: warning, instance: a}
            exp_annotations:
              summary: "The event loop of a is over 80% busy."
              runbook_url: docs/operate/runbook.md#arbitersaturated

  - interval: 1m
    input_series:
      - series: 'arbiter_timer_lateness_seconds_bucket{job="arbiter", le="0.25"}'
        values: 0+980x40
      - series: 'arbiter_timer_lateness_seconds_bucket{job="arbiter", le="0.5"}'
        values: 0+1000x40
      - series: 'arbiter_timer_lateness_seconds_bucket{job="arbiter", le="+Inf"}'
        values: 0+1000x40
    alert_rule_test:
      - {alertname: ArbiterTimersLate, eval_time: 9m, exp_alerts: []}
      - alertname: ArbiterTimersLate
        eval_time: 12m
        exp_alerts:
          - exp_labels: {job: arbiter, severity: warning}
            exp_annotations:
              summary: "More than 1% of timers run over 250 ms late."
              runbook_url: docs/operate/runbook.md#arbitertimerslate

  - interval: 1m
    input_series:
      - series: 'arbiter_conflicts_total{job="arbiter"}'
        values: 0+120x40
    alert_rule_test:
      - {alertname: ArbiterConflicts, eval_time: 9m, exp_alerts: []}
      - alertname: ArbiterConflicts
        eval_time: 15m
        exp_alerts:
          - exp_labels: {job: arbiter, severity: warning}
            exp_annotations:
              summary: "Resolvers keep working on the same worlds."
              runbook_url: docs/operate/runbook.md#arbiterconflicts

  - interval: 1m
    input_series:
      - series: 'arbiter_world_load_failures_total{job="arbiter"}'
        values: 0 0 0 1x40
    alert_rule_test:
      - {alertname: ArbiterWorldUnreadable, eval_time: 2m, exp_alerts: []}
      - alertname: ArbiterWorldUnreadable
        eval_time: 4m
        exp_alerts:
          - exp_labels: {job: arbiter, severity: warning}
            exp_annotations:
              summary: "A world does not load."
              runbook_url: docs/operate/runbook.md#arbiterworldunreadable

  - interval: 1m
    input_series:
      - series: 'arbiter_store_rollbacks_total{job="arbiter", instance="a"}'
        values: 0 0 0 1x40
    alert_rule_test:
      - {alertname: ArbiterCommitsLost, eval_time: 2m, exp_alerts: []}
      - {alertname: ArbiterCommitsLost, eval_time: 20m, exp_alerts: []}
      - alertname: ArbiterCommitsLost
        eval_time: 4m
        exp_alerts:
          - exp_labels: {job: arbiter, severity: critical}
            exp_annotations:
              summary: "Redis has lost commits that were acknowledged."
              runbook_url: docs/operate/runbook.md#arbitercommitslost

  # A pod that had counted one by its first scrape.
  - interval: 1m
    input_series:
      - series: 'arbiter_store_rollbacks_total{job="arbiter", instance="a"}'
        values: 0x40
      - series: 'arbiter_store_rollbacks_total{job="arbiter", instance="b"}'
        values: _x15 1x25
    alert_rule_test:
      - {alertname: ArbiterCommitsLost, eval_time: 14m, exp_alerts: []}
      - {alertname: ArbiterCommitsLost, eval_time: 30m, exp_alerts: []}
      - alertname: ArbiterCommitsLost
        eval_time: 17m
        exp_alerts:
          - exp_labels: {job: arbiter, severity: critical}
            exp_annotations:
              summary: "Redis has lost commits that were acknowledged."
              runbook_url: docs/operate/runbook.md#arbitercommitslost

  - interval: 1m
    input_series:
      - series: 'arbiter_store_emptied_total{job="arbiter", instance="a"}'
        values: 0 0 0 1x60
    alert_rule_test:
      - {alertname: ArbiterStoreEmptied, eval_time: 2m, exp_alerts: []}
      - alertname: ArbiterStoreEmptied
        eval_time: 50m
        exp_alerts:
          - exp_labels: {job: arbiter, severity: critical}
            exp_annotations:
              summary: "Redis has been emptied under running services."
              runbook_url: docs/operate/runbook.md#arbiterstoreemptied

  - interval: 1m
    input_series:
      - series: 'arbiter_redis_evicting{job="arbiter", instance="a"}'
        values: 0 0 1 1 0x10
    alert_rule_test:
      - {alertname: ArbiterRedisEvicting, eval_time: 1m, exp_alerts: []}
      - {alertname: ArbiterRedisEvicting, eval_time: 5m, exp_alerts: []}
      - alertname: ArbiterRedisEvicting
        eval_time: 3m
        exp_alerts:
          - exp_labels: {job: arbiter, severity: critical}
            exp_annotations:
              summary: "Redis may evict keys, so the services have stopped serving."
              runbook_url: docs/operate/runbook.md#arbiterredisevicting

  - interval: 1m
    input_series:
      - series: 'arbiter_redis_memory_used_ratio{job="arbiter", instance="a"}'
        values: 0.75x5 0.85x10
    alert_rule_test:
      - {alertname: ArbiterRedisNearlyFull, eval_time: 5m, exp_alerts: []}
      - alertname: ArbiterRedisNearlyFull
        eval_time: 9m
        exp_alerts:
          - exp_labels: {job: arbiter, severity: warning}
            exp_annotations:
              summary: "Redis has used 85% of its maxmemory, past which it refuses commands."
              runbook_url: docs/operate/runbook.md#arbiterredisnearlyfull

  - interval: 1m
    input_series:
      - series: 'arbiter_game_key_errors{job="arbiter", instance="a"}'
        values: 0 0 0 1x10
    alert_rule_test:
      - {alertname: ArbiterGameKeysUnusable, eval_time: 2m, exp_alerts: []}
      - alertname: ArbiterGameKeysUnusable
        eval_time: 6m
        exp_alerts:
          - exp_labels: {job: arbiter, severity: warning}
            exp_annotations:
              summary: "Some of the game's keys cannot be used, so their tokens are refused."
              runbook_url: docs/operate/runbook.md#arbitergamekeysunusable

  - interval: 1m
    input_series:
      - series: 'arbiter_game_keys{job="arbiter", instance="a"}'
        values: 2x5 0x10
      - series: 'arbiter_game_keys{job="arbiter", instance="b"}'
        values: 0x15
      - series: 'arbiter_game_key_errors{job="arbiter", instance="a"}'
        values: 1x15
      - series: 'arbiter_game_key_errors{job="arbiter", instance="b"}'
        values: 0x15
    alert_rule_test:
      - {alertname: ArbiterGameKeysGone, eval_time: 5m, exp_alerts: []}
      - alertname: ArbiterGameKeysGone
        eval_time: 8m
        exp_alerts:
          - exp_labels: {job: arbiter, severity: critical}
            exp_annotations:
              summary: "A gateway has none of the game's keys left, so it refuses all the game's tokens."
              runbook_url: docs/operate/runbook.md#arbitergamekeysgone

  - interval: 1m
    input_series:
      - series: 'arbiter_slow_watchers_total{job="arbiter"}'
        values: 0+1x40
    alert_rule_test:
      - {alertname: ArbiterWatchersCutOff, eval_time: 3m, exp_alerts: []}
      - alertname: ArbiterWatchersCutOff
        eval_time: 8m
        exp_alerts:
          - exp_labels: {job: arbiter, severity: warning}
            exp_annotations:
              summary: "Watchers keep falling behind and being cut off."
              runbook_url: docs/operate/runbook.md#arbiterwatcherscutoff

  - interval: 1m
    input_series:
      - series: 'arbiter_budget_overruns_total{job="arbiter", work="timer"}'
        values: 0 0 0 1x40
    alert_rule_test:
      - {alertname: ArbiterBudgetOverruns, eval_time: 2m, exp_alerts: []}
      - alertname: ArbiterBudgetOverruns
        eval_time: 4m
        exp_alerts:
          - exp_labels: {job: arbiter, severity: warning, work: timer}
            exp_annotations:
              summary: "A timer passed its budget and was undone."
              runbook_url: docs/operate/runbook.md#arbiterbudgetoverruns

  - interval: 1m
    input_series:
      - series: 'arbiter_mail_dropped_total{job="arbiter"}'
        values: 0 0 0 1x40
    alert_rule_test:
      - {alertname: ArbiterMailDropped, eval_time: 2m, exp_alerts: []}
      - alertname: ArbiterMailDropped
        eval_time: 4m
        exp_alerts:
          - exp_labels: {job: arbiter, severity: warning}
            exp_annotations:
              summary: A letter had nobody to go back to, and was dropped.
              runbook_url: docs/operate/runbook.md#arbitermaildropped

  - interval: 1m
    input_series:
      - series: 'arbiter_authentication_failures_total{job="arbiter", cause="expired"}'
        values: 0+120x40
    alert_rule_test:
      - {alertname: ArbiterAuthenticationFailures, eval_time: 9m, exp_alerts: []}
      - alertname: ArbiterAuthenticationFailures
        eval_time: 15m
        exp_alerts:
          - exp_labels: {job: arbiter, severity: warning, cause: expired}
            exp_annotations:
              summary: "Calls keep coming with a bad token: expired."
              runbook_url: docs/operate/runbook.md#arbiterauthenticationfailures

  - interval: 1m
    input_series:
      - series: 'arbiter_dropped_log_lines_total{job="arbiter", instance="a"}'
        values: 0 0 0 9x40
    alert_rule_test:
      - {alertname: ArbiterLogLinesDropped, eval_time: 2m, exp_alerts: []}
      - alertname: ArbiterLogLinesDropped
        eval_time: 4m
        exp_alerts:
          - exp_labels: {job: arbiter, severity: warning, instance: a}
            exp_annotations:
              summary: "The log of a is losing lines, which may include admin actions."
              runbook_url: docs/operate/runbook.md#arbiterloglinesdropped

  # A busy, healthy day, with a rollout and callers' own mistakes, sets nothing off.
  - interval: 1m
    input_series:
      - series: 'arbiter_build_info{job="arbiter", component="gateway"}'
        values: 1x40
      - series: 'arbiter_build_info{job="arbiter", component="resolver"}'
        values: 1x40
      - series: 'up{job="arbiter", instance="a"}'
        values: 1x9 0 0 1x30
      - series: 'process_start_time_seconds{job="arbiter", instance="a"}'
        values: 1x9 2x30
      - series: 'arbiter_redis_up{job="arbiter", instance="a"}'
        values: 1x9 0 1x30
      - series: 'arbiter_redis_errors_total{job="arbiter", cause="connection"}'
        values: 0+5x40
      - series: 'arbiter_requests_total{job="arbiter", code="OK"}'
        values: 0+900x40
      - series: 'arbiter_requests_total{job="arbiter", code="INVALID_ARGUMENT"}'
        values: 0+95x40
      - series: 'arbiter_requests_total{job="arbiter", code="UNAVAILABLE"}'
        values: 0+5x40
      - series: 'arbiter_event_loop_cpu_seconds_total{job="arbiter", instance="a"}'
        values: 0+42x40
      - series: 'arbiter_conflicts_total{job="arbiter"}'
        values: 0x9 900x30
      - series: 'arbiter_resyncs_total{job="arbiter", cause="cursor_too_old"}'
        values: 0+5x40
      - series: 'arbiter_slow_watchers_total{job="arbiter"}'
        values: 0x9 2x30
      - series: 'arbiter_authentication_failures_total{job="arbiter", cause="expired"}'
        values: 0+20x40
      - series: 'arbiter_redis_duration_seconds_bucket{job="arbiter", purpose="commit", le="0.1"}'
        values: 0+995x40
      - series: 'arbiter_redis_duration_seconds_bucket{job="arbiter", purpose="commit", le="0.25"}'
        values: 0+1000x40
      - series: 'arbiter_redis_duration_seconds_bucket{job="arbiter", purpose="commit", le="+Inf"}'
        values: 0+1000x40
      - series: 'arbiter_request_duration_seconds_bucket{job="arbiter", method="Execute", le="0.25"}'
        values: 0+995x40
      - series: 'arbiter_request_duration_seconds_bucket{job="arbiter", method="Execute", le="0.5"}'
        values: 0+1000x40
      - series: 'arbiter_request_duration_seconds_bucket{job="arbiter", method="Execute", le="+Inf"}'
        values: 0+1000x40
      - series: 'arbiter_timer_lateness_seconds_bucket{job="arbiter", le="0.25"}'
        values: 0+995x40
      - series: 'arbiter_timer_lateness_seconds_bucket{job="arbiter", le="0.5"}'
        values: 0+1000x40
      - series: 'arbiter_timer_lateness_seconds_bucket{job="arbiter", le="+Inf"}'
        values: 0+1000x40
    promql_expr_test:
      - expr: count_over_time(ALERTS{alertstate="firing"}[1h])
        eval_time: 35m
        exp_samples: []

  - interval: 1m
    input_series:
      - series: 'arbiter_refused_origins_total{job="arbiter"}'
        values: 0+120x40
    alert_rule_test:
      - {alertname: ArbiterOriginsRefused, eval_time: 9m, exp_alerts: []}
      - alertname: ArbiterOriginsRefused
        eval_time: 16m
        exp_alerts:
          - exp_labels: {job: arbiter, severity: warning}
            exp_annotations:
              summary: "Calls keep coming from a web page that is not allowed."
              runbook_url: docs/operate/runbook.md#arbiteroriginsrefused

  - interval: 1m
    input_series:
      - series: 'arbiter_outbox_bytes{job="arbiter"}'
        values: 100x40
      - series: 'arbiter_build_info{job="arbiter", component="recorder"}'
        values: 1 1 stale
    alert_rule_test:
      - {alertname: ArbiterNoRecorder, eval_time: 6m, exp_alerts: []}
      - alertname: ArbiterNoRecorder
        eval_time: 8m
        exp_alerts:
          - exp_labels: {job: arbiter, severity: warning}
            exp_annotations:
              summary: "No recorder is running, so the history is falling behind."
              runbook_url: docs/operate/runbook.md#arbiternorecorder

  - interval: 1m
    input_series:
      - series: 'arbiter_database_up{job="arbiter"}'
        values: 1 1 0x40
    alert_rule_test:
      - {alertname: ArbiterDatabaseUnreachable, eval_time: 4m, exp_alerts: []}
      - alertname: ArbiterDatabaseUnreachable
        eval_time: 6m
        exp_alerts:
          - exp_labels: {job: arbiter, severity: critical}
            exp_annotations:
              summary: "The database cannot be used, so dormant characters cannot log in."
              runbook_url: docs/operate/runbook.md#arbiterdatabaseunreachable

  - interval: 1m
    input_series:
      - series: 'arbiter_outbox_used_ratio{job="arbiter"}'
        values: 0.1 0.4 0.6x40
    alert_rule_test:
      - {alertname: ArbiterOutboxFilling, eval_time: 2m, exp_alerts: []}
      - alertname: ArbiterOutboxFilling
        eval_time: 4m
        exp_alerts:
          - exp_labels: {job: arbiter, severity: warning}
            exp_annotations:
              summary: "The outbox is over half full, so characters are saved only as they log in and out."
              runbook_url: docs/operate/runbook.md#arbiteroutboxfilling

  - interval: 1m
    input_series:
      - series: 'arbiter_outbox_used_ratio{job="arbiter"}'
        values: 0.1 0.99 1.01x40
    alert_rule_test:
      - {alertname: ArbiterOutboxFull, eval_time: 1m, exp_alerts: []}
      - alertname: ArbiterOutboxFull
        eval_time: 2m
        exp_alerts:
          - exp_labels: {job: arbiter, severity: critical}
            exp_annotations:
              summary: "The outbox is full, so commands that would be recorded are refused."
              runbook_url: docs/operate/runbook.md#arbiteroutboxfull

  - interval: 1m
    input_series:
      - series: 'arbiter_history_gaps_total{job="arbiter"}'
        values: 0 0 0 1x40
    alert_rule_test:
      - {alertname: ArbiterHistoryDamaged, eval_time: 2m, exp_alerts: []}
      - alertname: ArbiterHistoryDamaged
        eval_time: 4m
        exp_alerts:
          - exp_labels: {job: arbiter, severity: critical}
            exp_annotations:
              summary: "Part of the history is missing, or cannot be read."
              runbook_url: docs/operate/runbook.md#arbiterhistorydamaged
