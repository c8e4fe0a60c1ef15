#!/usr/bin/env bash
source "$(dirname "$0")/../lay-out.sh"
