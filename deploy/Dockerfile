# Untried: this has not been built with a container engine. Build from the repository's root:
#   docker build --file deploy/Dockerfile --target worker .
FROM golang:1.27-bookworm AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY cmd cmd
COPY internal internal
RUN CGO_ENABLED=0 go build -trimpath -o /routa ./cmd/routa

FROM debian:bookworm-slim AS server
RUN apt-get update \
 && apt-get install --yes --no-install-recommends ca-certificates git openssh-client \
 && rm -rf /var/lib/apt/lists/* \
 && useradd --create-home routa
COPY --from=build /routa /usr/local/bin/routa
USER routa
WORKDIR /home/routa
EXPOSE 3210
ENTRYPOINT ["routa"]
CMD ["server", "--host", "0.0.0.0", "--workers", "0"]

# Add the compilers and tools that your repositories' checks need.
FROM node:26-bookworm AS worker
ARG AGENTS="@agentclientprotocol/claude-agent-acp@0.119.2"
RUN npm install --global $AGENTS && useradd --create-home routa
COPY --from=build /routa /usr/local/bin/routa
USER routa
WORKDIR /home/routa
ENTRYPOINT ["routa"]
CMD ["worker"]
