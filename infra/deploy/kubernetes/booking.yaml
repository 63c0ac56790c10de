apiVersion: apps/v1
kind: Deployment
metadata:
  name: usher-booking
spec:
  replicas: 2
  minReadySeconds: 10
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels: {app: usher-booking}
  template:
    metadata:
      labels: {app: usher-booking}
    spec:
      # Else a Service would set variables such as USHER_BOOKING_PORT, which Usher reads as flags.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 45
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app: usher-booking}
      containers:
        - name: booking
          image: usher
          args: [booking]
          envFrom:
            - configMapRef: {name: usher}
            - secretRef: {name: usher-booking}
          env:
            # Named, so that a pod does not start without them.
            - name: USHER_SECRET
              valueFrom:
                secretKeyRef: {name: usher-booking, key: USHER_SECRET}
            - name: USHER_ADMIN_TOKEN
              valueFrom:
                secretKeyRef: {name: usher-booking, key: USHER_ADMIN_TOKEN}
            - name: USHER_POSTGRES
              valueFrom:
                secretKeyRef: {name: usher-booking, key: USHER_POSTGRES}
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
          # Without Postgres booking still tells the gateways why it cannot sell, so it stays in the Service.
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
      volumes:
        - {name: tmp, emptyDir: {}}
---
# For the gateways alone.
apiVersion: v1
kind: Service
metadata:
  name: usher-booking
spec:
  selector: {app: usher-booking}
  ports:
    - {name: http, port: 8080, targetPort: http}
    - {name: admin, port: 8081, targetPort: admin}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: usher-booking
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app: usher-booking}
