-- +goose Up
CREATE TABLE "guesses" ("id" character varying NOT NULL, "failures" bigint NOT NULL, "expires_at" timestamptz NOT NULL, "next_check" timestamptz NOT NULL, PRIMARY KEY ("id"));
CREATE TABLE "processes" ("id" uuid NOT NULL, "name" character varying NOT NULL, "started_at" timestamptz NOT NULL, "seen_at" timestamptz NOT NULL, "importers" jsonb NOT NULL, "catalogs" jsonb NOT NULL, "plugins" jsonb NOT NULL, "files" character varying NOT NULL, PRIMARY KEY ("id"));
