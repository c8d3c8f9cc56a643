# A start for a live game. Change the lines marked "Yours", and create the Secrets first:
#
#   kubectl create secret generic arbiter-key --from-literal=key="$(openssl rand -hex 32)"
#   kubectl create secret generic arbiter-redis --from-literal=password=...
#   kubectl create secret generic arbiter-database --from-literal=password=...
#   kubectl create secret generic arbiter-game-keys --from-file=login.pem
#   kubectl create configmap arbiter-authority --from-file=ca.crt
#
# docs/operate/install.md says what the certificates need.

image:
  repository: your-registry/arbiter  # Yours.

auth:
  existingSecret: arbiter-key
  gameKeys:
    existingSecret: arbiter-game-keys
    issuer: https://login.game.example  # Yours.
    audience: arbiter

# A private authority signs these three, and each Secret has it as ca.crt. Players see only the
# certificate of your Gateway's HTTPS listener.
tls:
  enabled: true
  mutual: true
  gateway:
    secret: arbiter-gateway-tls
  resolver:
    secret: arbiter-resolver-tls
  recorder:
    secret: arbiter-recorder-tls

redis:
  url: redis://your-redis:6379  # Yours. It can have TLS, sentinels or a cluster.
  # A write is acknowledged once a replica has it, or with no replica, the disk. The services refuse
  # a Redis that can do neither. docs/operate/redis.md says what each level needs.
  durability: auto
  existingSecret: arbiter-redis

# It has the only copy of dormant characters. docs/operate/live-operations.md says how to back it up.
database:
  url: postgres://arbiter@your-postgres/arbiter  # Yours.
  existingSecret: arbiter-database

# Each service does its work on one thread, so add pods rather than cores. There is no CPU limit,
# because throttling makes timers late.
gateway:
  allowedOrigins: ["https://game.example"]  # Yours.
  webRoute:
    enabled: true
    parentRefs: [{name: public, namespace: edge}]  # Yours.
    host: play.game.example  # Yours.
  routeAuthorityConfigMap: arbiter-authority
  webAllowFrom:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: edge}  # Yours: where your Gateway's pods are.
  allowFrom:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: game-servers}  # Yours.
  resources:
    requests: {cpu: "1", memory: 1Gi}
    limits: {memory: 1Gi}
  autoscaling:
    enabled: true
    minReplicas: 3
    maxReplicas: 12
    # Each pod that goes makes its callers reconnect.
    behavior:
      scaleDown:
        stabilizationWindowSeconds: 900
        policies: [{type: Pods, value: 1, periodSeconds: 120}]

resolver:
  resources:
    requests: {cpu: "1", memory: 2Gi}
    limits: {memory: 2Gi}
  autoscaling:
    enabled: true
    minReplicas: 3
    maxReplicas: 16
    # Each pod that goes makes others load its worlds.
    behavior:
      scaleDown:
        stabilizationWindowSeconds: 900
        policies: [{type: Pods, value: 1, periodSeconds: 120}]

monitoring:
  allowFrom:
    - namespaceSelector:
        matchLabels: {kubernetes.io/metadata.name: monitoring}  # Yours.
  serviceMonitor:
    enabled: true
  prometheusRule:
    enabled: true
    runbookUrl: https://wiki.example.com/arbiter/runbook  # Yours.
  dashboards:
    enabled: true
