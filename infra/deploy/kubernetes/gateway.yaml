# Each gateway keeps its rooms and tokens on a volume of its own, so that an empty Redis loses none.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: usher-gateway
spec:
  replicas: 3
  serviceName: usher-admin
  podManagementPolicy: Parallel
  minReadySeconds: 10
  selector:
    matchLabels: {app: usher-gateway}
  template:
    metadata:
      labels: {app: usher-gateway}
    spec:
      # Else a Service would set variables such as USHER_BOOKING_PORT, which Usher reads as flags.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 45
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app: usher-gateway}
      containers:
        - name: gateway
          image: usher
          args: [gateway]
          envFrom:
            - configMapRef: {name: usher}
            - secretRef: {name: usher-gateway}
          env:
            - {name: USHER_ORIGIN, value: "http://usher-booking:8080"}
            - {name: USHER_BOOKING_ADMIN, value: "http://usher-booking:8081"}
            # Named, so that a pod does not start without them.
            - name: USHER_SECRET
              valueFrom:
                secretKeyRef: {name: usher-gateway, key: USHER_SECRET}
            - name: USHER_ADMIN_TOKEN
              valueFrom:
                secretKeyRef: {name: usher-gateway, key: USHER_ADMIN_TOKEN}
            - name: USHER_REDIS
              valueFrom:
                secretKeyRef: {name: usher-gateway, key: USHER_REDIS}
          ports:
            - {name: http, containerPort: 8080}
            - {name: admin, containerPort: 8081}
          startupProbe:
            httpGet: {path: /livez, port: admin}
            periodSeconds: 2
            failureThreshold: 300
          livenessProbe:
            httpGet: {path: /livez, port: admin}
            timeoutSeconds: 5
            failureThreshold: 6
          # Without Redis a gateway still serves sessions and polls, so it stays in the Service.
          readinessProbe:
            httpGet: {path: "/readyz?ignore=stores", port: admin}
            periodSeconds: 2
            timeoutSeconds: 5
          resources:
            requests: {cpu: "2", memory: 2Gi}
            limits: {memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: tmp, mountPath: /tmp}
            - {name: data, mountPath: /var/lib/usher}
      volumes:
        - {name: tmp, emptyDir: {}}
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 1Gi}
---
# For visitors: point your Ingress or load balancer here.
apiVersion: v1
kind: Service
metadata:
  name: usher-gateway
spec:
  selector: {app: usher-gateway}
  ports:
    - {name: http, port: 8080, targetPort: http}
---
# For operators: kubectl port-forward service/usher-admin 8081
apiVersion: v1
kind: Service
metadata:
  name: usher-admin
spec:
  clusterIP: None
  selector: {app: usher-gateway}
  ports:
    - {name: admin, port: 8081, targetPort: admin}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: usher-gateway
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: usher-gateway}
