#!/bin/sh
git status --short --branch
git log --oneline -5
docker compose ps --format '{{.Service}}: {{.State}}'
