# These defaults are for a trial: a generated key, and one Redis pod with a volume.
# values-production.yaml shows what to change for a live game.

nameOverride: ""
fullnameOverride: ""
# Added to every object.
commonLabels: {}

# Argo CD and `helm template` cannot see a Secret that was generated before, so the chart fails there
# until it is given your own. This generates new ones instead, at every render. Set it only for
# manifests that are applied once, or thrown away.
generateSecretsOffline: false

image:
  # Where you pushed the image that `./dev image` builds.
  repository: arbiter
  # The default is the chart's appVersion. Quote one that looks like a number.
  tag: ""
  # sha256:..., which wins over the tag.
  digest: ""
  pullPolicy: IfNotPresent
  # Names of Secrets.
  pullSecrets: []

auth:
  # A Secret with the key that signs tokens: at least 32 bytes. Without one, a key is generated at
  # install and then kept. Tools that render the chart without a cluster, such as Argo CD, need one.
  existingSecret: ""
  existingSecretKey: key
  # Lets gateways take the tokens that your login service signs.
  gameKeys:
    # A Secret whose every key is named *.pem, *.json or *.secret. A change needs no restart.
    existingSecret: ""
    # The iss and aud that those tokens must have.
    issuer: ""
    audience: ""
    # Whether they may claim the role server. Otherwise each is a player's.
    allowServers: false
    # The claims that hold a token's subject and its worlds.
    subjectClaim: sub
    worldsClaim: worlds
    # The worlds of a player whose token has no such claim.
    defaultWorlds: []

# TLS on every port of the services. A renewal needs no restart.
tls:
  enabled: false
  # Resolvers take only callers with a certificate from the gateways' authority. That must be a
  # private one, and the gateways' certificate must allow both server and client authentication.
  mutual: false
  gateway:
    # A Secret of type kubernetes.io/tls.
    secret: ""
    # A name in the certificate. The default is the Service's: FULLNAME-gateway.NAMESPACE.svc.
    name: ""
    # Where the authority that signed it is. The default is the certificate's own Secret.
    authoritySecret: ""
    authorityKey: ca.crt
    # Instead, a public authority signed it.
    publicAuthority: false
  resolver:
    secret: ""
    # The default is FULLNAME-resolver.NAMESPACE.svc.
    name: ""
    authoritySecret: ""
    authorityKey: ca.crt
    publicAuthority: false
  # For its metrics port. It is needed only with database.url.
  recorder:
    secret: ""
    # The default is FULLNAME-recorder.NAMESPACE.svc.
    name: ""
    authoritySecret: ""
    authorityKey: ca.crt
    publicAuthority: false

logging:
  # json or text.
  format: json
  # debug, info, warning or error. Admin actions are info, and every request is debug.
  level: info

# Packs to publish after each install, upgrade and rollback, by name. Each has one source:
#   arena:
#     path: /usr/local/share/arbiter/examples/arena   # A folder in the image.
#   spells:
#     existingConfigMap: spells                       # Each key is a file.
#   items:
#     files:                                          # Paths and texts, as from --set-file.
#       pack.yaml: "..."
packs: {}

gateway:
  # Not used while autoscaling is on.
  replicas: 2
  # Each is a flag of `arbiter gateway`. `auto` is the flag's default, which suits a memory limit of
  # 1Gi, and is less in proportion under a lower limit.
  settings:
    requestTimeoutSeconds: 6
    maxQueued: auto
    watchBacklogBytes: auto
    playerBacklogBytes: 4194304
    # Requests a second from one subject, on each gateway. 0 is no limit.
    playerRate: 50
    serverRate: 0
    # The longest that a busy gateway holds others' events back from a player.
    watchDelaySeconds: 0.1
    maxWebConnections: auto
    # A stopping pod serves on for this long, while load balancers notice.
    drainDelaySeconds: 5
    # Then its calls get this long to finish.
    drainTimeoutSeconds: 10
  # The web pages that may call it, such as https://game.example or http://localhost:*.
  allowedOrigins: []
  # Whether to serve the console on the web port. It needs a token, and is on no route or Ingress.
  console: true
  service:
    type: ClusterIP
    # gRPC, and then HTTP and WebSocket.
    port: 7400
    webPort: 7401
    annotations: {}
    loadBalancerSourceRanges: []
    # Lets a NodePort or LoadBalancer do without tls.enabled. Anyone on the way can then read tokens.
    allowPlaintext: false
  # A GRPCRoute of the Gateway API.
  route:
    enabled: false
    # Your Gateways, each as {name, namespace, sectionName}.
    parentRefs: []
    host: ""
    # The port of their HTTPS listener. The route attaches to no other.
    httpsPort: 443
    # Lets it attach to any listener, with or without TLS.
    allowPlaintext: false
    annotations: {}
  # An HTTPRoute, for HTTP and WebSocket. It takes only the paths under /v1, so it can share a host
  # with your site.
  webRoute:
    enabled: false
    parentRefs: []
    host: ""
    httpsPort: 443
    allowPlaintext: false
    annotations: {}
  # With tls.enabled, routes need a ConfigMap whose ca.crt signs the gateways' certificate, unless a
  # public authority does.
  routeAuthorityConfigMap: ""
  # An Ingress for gRPC, on a cluster without the Gateway API.
  ingress:
    enabled: false
    className: ""
    host: ""
    # A Secret with the host's certificate.
    tlsSecret: ""
    # Lets it do without one, as when the controller has the certificate.
    allowPlaintext: false
    # Tell your controller what the pods speak, and to let streams stay open. The chart does so only
    # for a className with nginx in it.
    annotations: {}
  # The same for HTTP and WebSocket, with only the paths under /v1.
  webIngress:
    enabled: false
    className: ""
    host: ""
    tlsSecret: ""
    allowPlaintext: false
    annotations: {}
  # Who may call either port, as NetworkPolicy peers. With none, anyone who can reach it may.
  allowFrom: []
  # Who else may call the web port.
  webAllowFrom: []
  resources:
    requests: {cpu: 250m, memory: 256Mi}
    limits: {memory: 1Gi}
  autoscaling:
    enabled: false
    minReplicas: 2
    maxReplicas: 8
    targetCPUUtilizationPercentage: 60
    behavior: {}
  podDisruptionBudget:
    enabled: true
    maxUnavailable: 1
  # One that has no labelSelector gets that of these pods.
  topologySpreadConstraints:
    - {maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: ScheduleAnyway}
    - {maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: ScheduleAnyway}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""
  podAnnotations: {}
  podLabels: {}
  extraEnv: []

resolver:
  # Not used while autoscaling is on. More than redis.partitions would sit idle.
  replicas: 2
  # Each is a flag of `arbiter resolver`.
  settings:
    leaseSeconds: 1.5
    repeatWindowSeconds: 30
    journalBytes: 134217728
    feedBytes: 2097152
    awakeTimeSeconds: 10
    cacheTimeSeconds: 60
    # `auto` is as many as fit in half of the memory limit.
    cacheEntities: auto
    workBudget: 500000
    outboxBytes: 268435456
    saveIntervalSeconds: 300
    abilityLabels: 200
    drainTimeoutSeconds: 10
  resources:
    requests: {cpu: 250m, memory: 256Mi}
    limits: {memory: 2Gi}
  autoscaling:
    enabled: false
    minReplicas: 2
    maxReplicas: 8
    targetCPUUtilizationPercentage: 60
    behavior: {}
  podDisruptionBudget:
    enabled: true
    maxUnavailable: 1
  topologySpreadConstraints:
    - {maxSkew: 1, topologyKey: topology.kubernetes.io/zone, whenUnsatisfiable: ScheduleAnyway}
    - {maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: ScheduleAnyway}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""
  podAnnotations: {}
  podLabels: {}
  extraEnv: []

# Copies the history from Redis to the database. It is installed only with database.url.
recorder:
  # One is enough, since play goes on without it. More take turns.
  replicas: 1
  # Each is a flag of `arbiter recorder`.
  settings:
    # 90 days.
    retentionSeconds: 7776000
    # 14 days.
    dormantAfterSeconds: 1209600
  resources:
    requests: {cpu: 100m, memory: 128Mi}
    limits: {memory: 1Gi}
  topologySpreadConstraints: []
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""
  podAnnotations: {}
  podLabels: {}
  extraEnv: []

database:
  # Your own PostgreSQL, for the history and dormant characters. Without one, nothing is recorded.
  # Its certificate is checked, unless the URL has another sslmode.
  #   postgres://USER@HOST[:PORT]/DATABASE[?OPTION=VALUE&...]
  url: ""
  # A Secret with the password.
  existingSecret: ""
  existingSecretKey: password
  tls:
    # A Secret whose ca.crt signs its certificate. The default is the image's authorities.
    authoritySecret: ""
  # Where it is, as NetworkPolicy peers. With none, its port is open to any address.
  allowTo: []
  # How long one statement may take.
  timeoutSeconds: 10

redis:
  # Your own Redis. Without one, the trial Redis is installed. For TLS, start it with rediss.
  #   redis://HOST[:PORT][/DATABASE]
  #   redis+sentinel://HOST[:PORT],.../SERVICE[/DATABASE]
  #   redis+cluster://HOST[:PORT],...
  url: ""
  user: ""
  # A Secret with the password. Without one, your own Redis is used with no password, and the trial
  # Redis gets a generated one.
  existingSecret: ""
  existingSecretKey: password
  # The login for sentinels, if they have one.
  sentinel:
    user: ""
    existingSecret: ""
    existingSecretKey: password
  tls:
    # A Secret whose ca.crt signs Redis' certificates. The default is the image's authorities.
    authoritySecret: ""
    # The name in those certificates. The default is each server's host.
    name: ""
    # A Secret of type kubernetes.io/tls, for a Redis that asks for a certificate.
    clientSecret: ""
  # What must have a write before it is acknowledged: replicas, disk, or only the primary, which
  # can lose it. auto is the safest that the Redis can give, and never primary.
  durability: auto
  # How many replicas must have it too. At the level replicas, at least 1 does.
  durabilityReplicas: 0
  # Where your own Redis is, as NetworkPolicy peers. With none, its ports are open to any address.
  allowTo: []
  # Its ports that the URL does not name, or ranges such as "11000-13047". Behind sentinels, the
  # default is 6379.
  otherPorts: []
  # What every key starts with. Releases that share a Redis need one each.
  prefix: arbiter
  timeoutSeconds: 2
  # Redis keeps the number from the first install, so a later change does nothing.
  partitions: 64
  # One pod, without a replica. While it is down, so is the game.
  trial:
    # Past this, commands are refused. A rewrite of the log can need as much again, so it may be at
    # most half of the memory limit. `auto` is 3/8 of that limit, or 1/4 of the volume if that is less.
    maxMemory: auto
    resources:
      requests: {cpu: 100m, memory: 256Mi}
      limits: {memory: 1Gi}
    # Kubernetes lets neither of these change after the install.
    storageSize: 2Gi
    storageClass: ""
    nodeSelector: {}
    tolerations: []
    affinity: {}
    priorityClassName: ""
    podAnnotations: {}
    podLabels: {}

# The pods that publish packs and run `helm test`.
hooks:
  # How long they wait for the services. Keep it under Helm's --timeout.
  waitSeconds: 240
  resources:
    requests: {cpu: 50m, memory: 64Mi}
    limits: {memory: 1Gi}
  nodeSelector: {}
  tolerations: []
  affinity: {}
  priorityClassName: ""
  podAnnotations: {}
  podLabels: {}

networkPolicy:
  enabled: true
  # More NetworkPolicy rules, for every pod. A service mesh's sidecars need some.
  extraIngress: []
  extraEgress: []

monitoring:
  # Who may read the metrics ports, as NetworkPolicy peers.
  allowFrom:
    - namespaceSelector: {}
  # This and the next need the Prometheus Operator.
  serviceMonitor:
    enabled: false
    interval: 15s
    labels: {}
  prometheusRule:
    enabled: false
    labels: {}
    # Where your on-call can read docs/operate/runbook.md. Each alert adds its own anchor.
    runbookUrl: docs/operate/runbook.md
    # Names of alerts to leave out.
    disabledAlerts: []
  # A ConfigMap for Grafana's dashboard sidecar.
  dashboards:
    enabled: false
    labels: {grafana_dashboard: "1"}
    annotations: {}

# "::" on a cluster with IPv6 only.
bindAddress: 0.0.0.0

# These two meet the restricted Pod Security Standard. Where the cluster assigns IDs, as OpenShift
# does, set the three numbers to null.
podSecurityContext:
  runAsNonRoot: true
  runAsUser: 65532
  runAsGroup: 65532
  fsGroup: 65532
  seccompProfile: {type: RuntimeDefault}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
