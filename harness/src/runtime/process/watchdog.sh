#!/bin/sh
# Cleans up after the harness, however it ends. Each line of input adds (+) or removes (-) a
# process group. The input closes when the harness dies; the groups and the folder $1 then go.
trap '' HUP INT TERM

groups=' '
while read -r change group; do
  case "$change$groups" in
    +*) groups="$groups$group " ;;
    -*" $group "*) groups="${groups%% "$group" *} ${groups#* "$group" }" ;;
  esac
done

for group in $groups; do
  kill -s KILL -- "-$group"
done
# A child that left its group still has a variable that names the folder.
grep -lsF -e "HOME=$1/" -e "LOOPDIFF_RUN=$1/" /proc/[0-9]*/environ | while IFS=/ read -r _ _ stray _; do
  kill -s KILL "$stray"
done
# A process that is still dying may add a file.
rm -rf -- "$1" || { sleep 1 && rm -rf -- "$1"; }
