{{- $job := include "arbiter.job" . }}
{{- with .Values.monitoring.serviceMonitor }}
{{- if .enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- include "arbiter.metadata" (list $ "metrics" "metrics" (.labels | default dict)) | nindent 2 }}
spec:
  selector:
    matchLabels:
      {{- include "arbiter.selectorLabels" (list $ "metrics") | nindent 6 }}
  endpoints:
    {{- /* One for each service, since their certificates differ. */}}
    {{- $interval := .interval }}
    {{- range $component := include "arbiter.services" $ | splitList " " }}
    - port: metrics
      interval: {{ $interval }}
      scheme: {{ include "arbiter.scheme" $ }}
      {{- with include "arbiter.tlsName" (list $ $component) }}
      tlsConfig:
        serverName: {{ quote . }}
        {{- with include "arbiter.authoritySecret" (list $ $component) }}
        ca:
          secret: {name: {{ quote . }}, key: {{ (get $.Values.tls $component).authorityKey | quote }}}
        {{- end }}
      {{- end }}
      relabelings:
        - {action: keep, sourceLabels: [__meta_kubernetes_pod_label_app_kubernetes_io_component], regex: {{ $component }}}
        - {action: replace, targetLabel: job, replacement: {{ quote $job }}}
        - {action: replace, sourceLabels: [__meta_kubernetes_pod_name], targetLabel: instance}
    {{- end }}
{{- end }}
{{- end }}

{{- with .Values.monitoring.prometheusRule }}
{{- if .enabled }}
{{- $group := $.Files.Get "alerts.yaml" | replace "job=\"arbiter\"" (printf "job=%q" $job) | fromYaml | dig "groups" list | first }}
{{- $rules := list }}
{{- $unknown := .disabledAlerts | default list }}
{{- range $rule := $group.rules }}
{{- $_ := set $rule.annotations "runbook_url" (replace "docs/operate/runbook.md" $.Values.monitoring.prometheusRule.runbookUrl $rule.annotations.runbook_url) }}
{{- /* Alertmanager's routes for a namespace match on this label, which sums would drop. */}}
{{- $_ = set $rule.labels "namespace" $.Release.Namespace }}
{{- if has $rule.alert $unknown }}
{{- $unknown = without $unknown $rule.alert }}
{{- else }}
{{- $rules = append $rules $rule }}
{{- end }}
{{- end }}
{{- if $unknown }}
{{- fail (printf "monitoring.prometheusRule.disabledAlerts: there is no alert named %s" (join " or " $unknown)) }}
{{- end }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "arbiter.metadata" (list $ "alerts" "metrics" (.labels | default dict)) | nindent 2 }}
spec:
  groups:
    {{- list (set $group "rules" $rules) | toYaml | nindent 4 }}
{{- end }}
{{- end }}

{{- with .Values.monitoring.dashboards }}
{{- if .enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  {{- include "arbiter.metadata" (list $ "dashboards" "metrics" (.labels | default dict)) | nindent 2 }}
  {{- with .annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
data:
  {{- range $path, $_ := $.Files.Glob "dashboards/*.json" }}
  arbiter-{{ base $path }}: {{ $.Files.Get $path | fromJson | toJson | quote }}
  {{- end }}
{{- end }}
{{- end }}
