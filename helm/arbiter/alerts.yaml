# Prometheus reads this file as it is. The chart puts in each release's own job and runbook address.
groups:
  - name: arbiter
    rules:
      - alert: ArbiterNoGateway
        expr: absent(arbiter_build_info{job="arbiter", component="gateway"})
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No gateway is running, so no game can reach Arbiter.
          runbook_url: docs/operate/runbook.md#arbiternogateway

      - alert: ArbiterNoResolver
        expr: absent(arbiter_build_info{job="arbiter", component="resolver"})
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: No resolver is running, so no command or timer runs.
          runbook_url: docs/operate/runbook.md#arbiternoresolver

      - alert: ArbiterInstanceDown
        expr: up{job="arbiter"} == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} cannot be scraped."
          runbook_url: docs/operate/runbook.md#arbiterinstancedown

      - alert: ArbiterRestarting
        expr: changes(process_start_time_seconds{job="arbiter"}[30m]) > 2
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} keeps restarting."
          runbook_url: docs/operate/runbook.md#arbiterrestarting

      - alert: ArbiterRedisUnreachable
        expr: |
          count by (job) (
            arbiter_redis_up{job="arbiter"} == 0 or arbiter_redis_primaries_down{job="arbiter"} > 0)
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value }} of the services cannot use Redis."
          runbook_url: docs/operate/runbook.md#arbiterredisunreachable

      - alert: ArbiterRedisRefusing
        expr: sum by (job, cause) (rate(arbiter_redis_errors_total{job="arbiter", cause!="connection"}[1m])) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "Redis is refusing calls: {{ $labels.cause }}."
          runbook_url: docs/operate/runbook.md#arbiterredisrefusing

      - alert: ArbiterRedisNearlyFull
        expr: max by (job) (arbiter_redis_memory_used_ratio{job="arbiter"}) > 0.8
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: "Redis has used {{ $value | humanizePercentage }} of its maxmemory, past which it refuses commands."
          runbook_url: docs/operate/runbook.md#arbiterredisnearlyfull

      - alert: ArbiterRedisEvicting
        expr: max by (job) (arbiter_redis_evicting{job="arbiter"}) > 0
        labels: {severity: critical}
        annotations:
          summary: Redis may evict keys, so the services have stopped serving.
          runbook_url: docs/operate/runbook.md#arbiterredisevicting

      - alert: ArbiterRedisSlow
        expr: |
          histogram_quantile(0.99, sum by (job, le) (
            rate(arbiter_redis_duration_seconds_bucket{job="arbiter", purpose="commit"}[5m]))) > 0.1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: More than 1% of commits take Redis over 100 ms.
          runbook_url: docs/operate/runbook.md#arbiterredisslow

      - alert: ArbiterRequestsFailing
        expr: |
          sum by (job) (rate(arbiter_requests_total{job="arbiter",
            code=~"UNAVAILABLE|RESOURCE_EXHAUSTED|DATA_LOSS|INTERNAL|UNIMPLEMENTED"}[2m]))
          / sum by (job) (rate(arbiter_requests_total{job="arbiter"}[2m])) > 0.01
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value | humanizePercentage }} of requests cannot be served."
          runbook_url: docs/operate/runbook.md#arbiterrequestsfailing

      - alert: ArbiterCommandsSlow
        expr: |
          histogram_quantile(0.99, sum by (job, le) (
            rate(arbiter_request_duration_seconds_bucket{job="arbiter", method="Execute"}[5m]))) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: More than 1% of commands take over 250 ms.
          runbook_url: docs/operate/runbook.md#arbitercommandsslow

      - alert: ArbiterSaturated
        expr: rate(arbiter_event_loop_cpu_seconds_total{job="arbiter"}[5m]) > 0.8
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The event loop of {{ $labels.instance }} is over 80% busy."
          runbook_url: docs/operate/runbook.md#arbitersaturated

      - alert: ArbiterTimersLate
        expr: |
          histogram_quantile(0.99, sum by (job, le) (
            rate(arbiter_timer_lateness_seconds_bucket{job="arbiter"}[5m]))) > 0.25
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: More than 1% of timers run over 250 ms late.
          runbook_url: docs/operate/runbook.md#arbitertimerslate

      - alert: ArbiterConflicts
        expr: sum by (job) (rate(arbiter_conflicts_total{job="arbiter"}[5m])) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Resolvers keep working on the same worlds.
          runbook_url: docs/operate/runbook.md#arbiterconflicts

      - alert: ArbiterWorldUnreadable
        expr: sum by (job) (increase(arbiter_world_load_failures_total{job="arbiter"}[10m])) > 0
        labels: {severity: warning}
        annotations:
          summary: A world does not load.
          runbook_url: docs/operate/runbook.md#arbiterworldunreadable

      # The second half is for a new pod that counted one before it was first scraped.
      - alert: ArbiterCommitsLost
        expr: |
          sum by (job) (
            increase(arbiter_store_rollbacks_total{job="arbiter"}[10m]) > 0
            or (arbiter_store_rollbacks_total{job="arbiter"} > 0
              unless last_over_time(arbiter_store_rollbacks_total{job="arbiter"}[1h] offset 10m)))
        labels: {severity: critical}
        annotations:
          summary: Redis has lost commits that were acknowledged.
          runbook_url: docs/operate/runbook.md#arbitercommitslost

      # It fires until the services are restarted, since they may be refusing every call until then.
      - alert: ArbiterStoreEmptied
        expr: max by (job) (arbiter_store_emptied_total{job="arbiter"}) > 0
        labels: {severity: critical}
        annotations:
          summary: Redis has been emptied under running services.
          runbook_url: docs/operate/runbook.md#arbiterstoreemptied

      - alert: ArbiterWatchersCutOff
        expr: sum by (job) (increase(arbiter_slow_watchers_total{job="arbiter"}[15m])) > 5
        labels: {severity: warning}
        annotations:
          summary: Watchers keep falling behind and being cut off.
          runbook_url: docs/operate/runbook.md#arbiterwatcherscutoff

      - alert: ArbiterBudgetOverruns
        expr: sum by (job, work) (increase(arbiter_budget_overruns_total{job="arbiter"}[10m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "A {{ $labels.work }} passed its budget and was undone."
          runbook_url: docs/operate/runbook.md#arbiterbudgetoverruns

      - alert: ArbiterMailDropped
        expr: sum by (job) (increase(arbiter_mail_dropped_total{job="arbiter"}[10m])) > 0
        labels: {severity: warning}
        annotations:
          summary: A letter had nobody to go back to, and was dropped.
          runbook_url: docs/operate/runbook.md#arbitermaildropped

      - alert: ArbiterNoRecorder
        expr: |
          max by (job) (arbiter_outbox_bytes{job="arbiter"}) > 0
          unless on (job) arbiter_build_info{job="arbiter", component="recorder"}
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: No recorder is running, so the history is falling behind.
          runbook_url: docs/operate/runbook.md#arbiternorecorder

      - alert: ArbiterDatabaseUnreachable
        expr: |
          min by (job) (arbiter_database_up{job="arbiter"}) == 0
          or sum by (job) (rate(arbiter_database_errors_total{job="arbiter"}[2m])) > 0
        for: 3m
        labels: {severity: critical}
        annotations:
          summary: The database cannot be used, so dormant characters cannot log in.
          runbook_url: docs/operate/runbook.md#arbiterdatabaseunreachable

      - alert: ArbiterOutboxFilling
        expr: max by (job) (arbiter_outbox_used_ratio{job="arbiter"}) > 0.5
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: The outbox is over half full, so characters are saved only as they log in and out.
          runbook_url: docs/operate/runbook.md#arbiteroutboxfilling

      - alert: ArbiterOutboxFull
        expr: max by (job) (arbiter_outbox_used_ratio{job="arbiter"}) >= 1
        labels: {severity: critical}
        annotations:
          summary: The outbox is full, so commands that would be recorded are refused.
          runbook_url: docs/operate/runbook.md#arbiteroutboxfull

      - alert: ArbiterHistoryDamaged
        expr: |
          sum by (job) (increase(arbiter_history_gaps_total{job="arbiter"}[10m])) > 0
          or sum by (job) (increase(arbiter_history_unreadable_total{job="arbiter"}[10m])) > 0
        labels: {severity: critical}
        annotations:
          summary: Part of the history is missing, or cannot be read.
          runbook_url: docs/operate/runbook.md#arbiterhistorydamaged

      - alert: ArbiterAuthenticationFailures
        expr: sum by (job, cause) (rate(arbiter_authentication_failures_total{job="arbiter"}[5m])) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "Calls keep coming with a bad token: {{ $labels.cause }}."
          runbook_url: docs/operate/runbook.md#arbiterauthenticationfailures

      - alert: ArbiterGameKeysUnusable
        expr: max by (job) (arbiter_game_key_errors{job="arbiter"}) > 0
        for: 2m
        labels: {severity: warning}
        annotations:
          summary: Some of the game's keys cannot be used, so their tokens are refused.
          runbook_url: docs/operate/runbook.md#arbitergamekeysunusable

      # A gateway that was given no keys has no errors either.
      - alert: ArbiterGameKeysGone
        expr: count by (job) (arbiter_game_keys{job="arbiter"} == 0 and arbiter_game_key_errors{job="arbiter"} > 0)
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: A gateway has none of the game's keys left, so it refuses all the game's tokens.
          runbook_url: docs/operate/runbook.md#arbitergamekeysgone

      - alert: ArbiterOriginsRefused
        expr: sum by (job) (rate(arbiter_refused_origins_total{job="arbiter"}[5m])) > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: Calls keep coming from a web page that is not allowed.
          runbook_url: docs/operate/runbook.md#arbiteroriginsrefused

      - alert: ArbiterLogLinesDropped
        expr: increase(arbiter_dropped_log_lines_total{job="arbiter"}[10m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "The log of {{ $labels.instance }} is losing lines, which may include admin actions."
          runbook_url: docs/operate/runbook.md#arbiterloglinesdropped
