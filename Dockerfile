FROM golang:1.26-trixie AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=0.0.0-devel
RUN go build -trimpath -ldflags="-s -w -X main.givenVersion=v$VERSION" -o /out/shelfwire ./cmd/shelfwire \
	&& packaging/notices >/out/NOTICES

FROM debian:trixie-slim
RUN useradd --uid 10001 --home-dir /data shelfwire && install -d -o shelfwire -m 700 /data
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out/shelfwire /usr/bin/
COPY --from=build /out/NOTICES /src/LICENSE /src/THIRD_PARTY.md /usr/share/doc/shelfwire/
USER 10001
ENV SHELFWIRE_DATA=/data SHELFWIRE_LISTEN=:8080
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["shelfwire"]
CMD ["serve"]
