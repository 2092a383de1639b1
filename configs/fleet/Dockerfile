# A room server and one project. From the repository's root:
#   docker build -f configs/fleet/Dockerfile --build-arg PROJECT=configs/arena -t bulkhead-arena .
FROM golang:1.26 AS build
WORKDIR /source
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -o /programs/ ./host/cmd/bulkhead ./scripthost/cmd/bulkhead-scripthost ./plugins/...
RUN mkdir /empty

# The programs are static, so the image needs no system.
FROM scratch
ARG PROJECT=configs/arena
COPY --from=build /programs/ /usr/local/bin/
COPY --chown=65532:65532 ${PROJECT} /game
USER 65532:65532
# /tmp is for the sockets of the host and its children.
COPY --from=build --chown=65532:65532 /empty /tmp
ENV PATH=/usr/local/bin HOME=/tmp
WORKDIR /game
EXPOSE 7777/udp
ENTRYPOINT ["bulkhead", "serve", "/game", "--listen", "0.0.0.0:7777"]
