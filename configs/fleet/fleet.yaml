# Keeps two rooms of the arena ready. See docs/hosting.md.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: arena
spec:
  replicas: 2
  template:
    spec:
      ports:
        # The invitation names the first port.
        - name: default
          portPolicy: Dynamic
          containerPort: 7777
          protocol: UDP
      health:
        # No ping is sent until the scene has loaded.
        initialDelaySeconds: 30
        periodSeconds: 5
        failureThreshold: 3
      template:
        spec:
          # Longer than --drain, so that the room closes by itself and is not killed.
          terminationGracePeriodSeconds: 330
          containers:
            - name: room
              image: registry.example.com/bulkhead-arena:1
              args: ["--agones", "--drain", "5m"]
              resources:
                requests: { cpu: "1", memory: 512Mi }
                limits: { memory: 1Gi }
              securityContext:
                runAsNonRoot: true
                runAsUser: 65532
                allowPrivilegeEscalation: false
                capabilities: { drop: [ALL] }
                seccompProfile: { type: RuntimeDefault }
