writtenAt: 2026-12-29T23:15:48.271Z
committed:
  .stoa.json: |
    {
      "refine": {
        "checkTimeoutSeconds": 120,
        "maxLogMb": 8
      },
      "arc": {
        "guard": true,
        "type": "DOCTRINAL",
        "buckets": {
          "META": [
            "plans/"
          ]
        },
        "bookkeeping": [
          "PROGRESS.md"
        ]
      },
      "code": {
        "entryPoints": [
          "count.cjs"
        ]
      },
      "learn": {
        "workers": 2,
        "claimMinutes": 45,
        "escalateAfter": 3,
        "parkAfter": 5,
        "chunkKiB": 64,
        "maxFileMiB": 4,
        "models": {
          "high_reasoning": "a",
          "standard": "b",
          "cheap_translation": "c",
          "uncommon_translation": "d",
          "custom": "e",
          "master": "f"
        }
      },
      "prices": {
        "gateway": {
          "input": 3,
          "output": 15,
          "cacheRead": 1,
          "cacheWrite5m": 4,
          "cacheWrite1h": 5,
          "fastMultiplier": 2
        }
      }
    }
  count.cjs: |
    console.log(require('node:fs').readFileSync('faults.txt', 'utf8'));
  faults.txt: |
    9
project:
  .git/stoa/format.json: |
    {
      "version": 1
    }
  .git/stoa/workflows/46c9c965/agents: null
  .git/stoa/workflows/46c9c965/checks/0-c1.log: |+
    5

  .git/stoa/workflows/46c9c965/checks/1-c1.log: |+
    2

  .git/stoa/workflows/46c9c965/checks/start-c1.log: |+
    6

  .git/stoa/workflows/46c9c965/loop.json: |
    {
      "task": "clear the faults",
      "until": [
        "metric: node count.cjs <= 0",
        "the count is a digit"
      ],
      "criteria": [
        {
          "id": "c1",
          "text": "metric: node count.cjs <= 0",
          "kind": "metric",
          "command": "node count.cjs",
          "comparison": "<=",
          "bound": 0
        },
        {
          "id": "c2",
          "text": "the count is a digit",
          "kind": "judged"
        }
      ],
      "max": 50,
      "autonomous": true,
      "patience": 3,
      "budgets": [],
      "id": "46c9c965",
      "startedAt": "2026-12-29T23:15:47.603Z",
      "cwd": "%PROJECT%",
      "treeAtStart": "82373afe5251a95392f1edf2a8393449b0a1e206",
      "baseline": {
        "tree": "82373afe5251a95392f1edf2a8393449b0a1e206",
        "at": 1798586147812,
        "outcomes": [
          {
            "id": "c1",
            "met": false,
            "evidence": "6, and must be <= 0",
            "decidedBy": "code",
            "value": 6,
            "output": "6",
            "log": "%PROJECT%/.git/stoa/workflows/46c9c965/checks/start-c1.log",
            "facts": {
              "exitCode": 0,
              "tests": {
                "passed": null,
                "failed": null
              },
              "line": "6",
              "likeLines": 1
            }
          }
        ]
      },
      "iterations": [
        {
          "action": "Left 5 faults.",
          "gap": null,
          "nextAction": null,
          "at": "2026-12-29T23:15:48Z",
          "treeBefore": "2c1e0a086e775138c147b9647c4ffad186ff6160",
          "treeAfter": "2c1e0a086e775138c147b9647c4ffad186ff6160",
          "outcomes": [
            {
              "id": "c1",
              "met": false,
              "evidence": "5, and must be <= 0",
              "decidedBy": "code",
              "value": 5,
              "output": "5",
              "log": "%PROJECT%/.git/stoa/workflows/46c9c965/checks/0-c1.log",
              "facts": {
                "exitCode": 0,
                "tests": {
                  "passed": null,
                  "failed": null
                },
                "line": "5",
                "likeLines": 1
              }
            },
            {
              "id": "c2",
              "met": false,
              "evidence": "Not looked at yet.",
              "decidedBy": "author"
            }
          ],
          "filesChanged": [
            "faults.txt"
          ],
          "cost": {
            "seconds": 0.204,
            "usd": 0,
            "tokens": 0
          },
          "tampering": []
        },
        {
          "action": "Left 2 faults.",
          "gap": "c1",
          "nextAction": null,
          "treeBefore": "3723bd134622f9e0bf40302d4d14bab1fa8d6399",
          "treeAfter": "3723bd134622f9e0bf40302d4d14bab1fa8d6399",
          "outcomes": [
            {
              "id": "c1",
              "decidedBy": "code",
              "met": false,
              "value": 2,
              "facts": {
                "exitCode": 0,
                "tests": {
                  "passed": null,
                  "failed": null
                },
                "line": "2",
                "likeLines": 1
              },
              "evidence": "2, and must be <= 0",
              "output": "2",
              "log": "%PROJECT%/.git/stoa/workflows/46c9c965/checks/1-c1.log"
            },
            {
              "id": "c2",
              "met": false,
              "evidence": "Not looked at yet.",
              "decidedBy": "author"
            }
          ],
          "filesChanged": [
            "faults.txt"
          ],
          "tampering": [],
          "at": "2026-12-29T23:15:48Z",
          "cost": {
            "seconds": 0.186,
            "usd": 0,
            "tokens": 0
          }
        }
      ],
      "pending": null,
      "spending": {
        "transcripts": [],
        "usd": 0,
        "tokens": 0
      },
      "roundStart": {
        "at": 1798586148203,
        "usd": 0,
        "tokens": 0
      },
      "end": null
    }
  .git/stoa/workflows/46c9c965/snapshots/HEAD: |
    ref: refs/heads/master
  .git/stoa/workflows/46c9c965/snapshots/branches: null
  .git/stoa/workflows/46c9c965/snapshots/circumstances/2c1e0a086e775138c147b9647c4ffad186ff6160.json: |
    {
      "branches": [
        "main"
      ],
      "unseen": [],
      "modes": {}
    }
  .git/stoa/workflows/46c9c965/snapshots/circumstances/3723bd134622f9e0bf40302d4d14bab1fa8d6399.json: |
    {
      "branches": [
        "main"
      ],
      "unseen": [],
      "modes": {}
    }
  .git/stoa/workflows/46c9c965/snapshots/circumstances/82373afe5251a95392f1edf2a8393449b0a1e206.json: |
    {
      "branches": [
        "main"
      ],
      "unseen": [],
      "modes": {}
    }
  .git/stoa/workflows/46c9c965/snapshots/config: |
    [core]
    	repositoryformatversion = 0
    	filemode = true
    	bare = true
  .git/stoa/workflows/46c9c965/snapshots/description: |
    Unnamed repository; edit this file 'description' to name the repository.
  .git/stoa/workflows/46c9c965/snapshots/hooks/applypatch-msg.sample: |
    #!/bin/sh
    #
    # An example hook script to check the commit log message taken by
    # applypatch from an e-mail message.
    #
    # The hook should exit with non-zero status after issuing an
    # appropriate message if it wants to stop the commit.  The hook is
    # allowed to edit the commit message file.
    #
    # To enable this hook, rename this file to "applypatch-msg".

    . git-sh-setup
    commitmsg="$(git rev-parse --git-path hooks/commit-msg)"
    test -x "$commitmsg" && exec "$commitmsg" ${1+"$@"}
    :
  .git/stoa/workflows/46c9c965/snapshots/hooks/commit-msg.sample: |
    #!/bin/sh
    #
    # An example hook script to check the commit log message.
    # Called by "git commit" with one argument, the name of the file
    # that has the commit message.  The hook should exit with non-zero
    # status after issuing an appropriate message if it wants to stop the
    # commit.  The hook is allowed to edit the commit message file.
    #
    # To enable this hook, rename this file to "commit-msg".

    # Uncomment the below to add a Signed-off-by line to the message.
    # Doing this in a hook is a bad idea in general, but the prepare-commit-msg
    # hook is more suited to it.
    #
    # SOB=$(git var GIT_AUTHOR_IDENT | sed -n 's/^\(.*>\).*$/Signed-off-by: \1/p')
    # grep -qs "^$SOB" "$1" || echo "$SOB" >> "$1"

    # This example catches duplicate Signed-off-by lines.

    test "" = "$(grep '^Signed-off-by: ' "$1" |
    	 sort | uniq -c | sed -e '/^[ 	]*1[ 	]/d')" || {
    	echo >&2 Duplicate Signed-off-by lines.
    	exit 1
    }
  .git/stoa/workflows/46c9c965/snapshots/hooks/fsmonitor-watchman.sample: |
    #!/usr/bin/perl

    use strict;
    use warnings;
    use IPC::Open2;

    # An example hook script to integrate Watchman
    # (https://facebook.github.io/watchman/) with git to speed up detecting
    # new and modified files.
    #
    # The hook is passed a version (currently 2) and last update token
    # formatted as a string and outputs to stdout a new update token and
    # all files that have been modified since the update token. Paths must
    # be relative to the root of the working tree and separated by a single NUL.
    #
    # To enable this hook, rename this file to "query-watchman" and set
    # 'git config core.fsmonitor .git/hooks/query-watchman'
    #
    my ($version, $last_update_token) = @ARGV;

    # Uncomment for debugging
    # print STDERR "$0 $version $last_update_token\n";

    # Check the hook interface version
    if ($version ne 2) {
    	die "Unsupported query-fsmonitor hook version '$version'.\n" .
    	    "Falling back to scanning...\n";
    }

    my $git_work_tree = get_working_dir();

    my $retry = 1;

    my $json_pkg;
    eval {
    	require JSON::XS;
    	$json_pkg = "JSON::XS";
    	1;
    } or do {
    	require JSON::PP;
    	$json_pkg = "JSON::PP";
    };

    launch_watchman();

    sub launch_watchman {
    	my $o = watchman_query();
    	if (is_work_tree_watched($o)) {
    		output_result($o->{clock}, @{$o->{files}});
    	}
    }

    sub output_result {
    	my ($clockid, @files) = @_;

    	# Uncomment for debugging watchman output
    	# open (my $fh, ">", ".git/watchman-output.out");
    	# binmode $fh, ":utf8";
    	# print $fh "$clockid\n@files\n";
    	# close $fh;

    	binmode STDOUT, ":utf8";
    	print $clockid;
    	print "\0";
    	local $, = "\0";
    	print @files;
    }

    sub watchman_clock {
    	my $response = qx/watchman clock "$git_work_tree"/;
    	die "Failed to get clock id on '$git_work_tree'.\n" .
    		"Falling back to scanning...\n" if $? != 0;

    	return $json_pkg->new->utf8->decode($response);
    }

    sub watchman_query {
    	my $pid = open2(\*CHLD_OUT, \*CHLD_IN, 'watchman -j --no-pretty')
    	or die "open2() failed: $!\n" .
    	"Falling back to scanning...\n";

    	# In the query expression below we're asking for names of files that
    	# changed since $last_update_token but not from the .git folder.
    	#
    	# To accomplish this, we're using the "since" generator to use the
    	# recency index to select candidate nodes and "fields" to limit the
    	# output to file names only. Then we're using the "expression" term to
    	# further constrain the results.
    	my $last_update_line = "";
    	if (substr($last_update_token, 0, 1) eq "c") {
    		$last_update_token = "\"$last_update_token\"";
    		$last_update_line = qq[\n"since": $last_update_token,];
    	}
    	my $query = <<"	END";
    		["query", "$git_work_tree", {$last_update_line
    			"fields": ["name"],
    			"expression": ["not", ["dirname", ".git"]]
    		}]
    	END

    	# Uncomment for debugging the watchman query
    	# open (my $fh, ">", ".git/watchman-query.json");
    	# print $fh $query;
    	# close $fh;

    	print CHLD_IN $query;
    	close CHLD_IN;
    	my $response = do {local $/; <CHLD_OUT>};

    	# Uncomment for debugging the watch response
    	# open ($fh, ">", ".git/watchman-response.json");
    	# print $fh $response;
    	# close $fh;

    	die "Watchman: command returned no output.\n" .
    	"Falling back to scanning...\n" if $response eq "";
    	die "Watchman: command returned invalid output: $response\n" .
    	"Falling back to scanning...\n" unless $response =~ /^\{/;

    	return $json_pkg->new->utf8->decode($response);
    }

    sub is_work_tree_watched {
    	my ($output) = @_;
    	my $error = $output->{error};
    	if ($retry > 0 and $error and $error =~ m/unable to resolve root .* directory (.*) is not watched/) {
    		$retry--;
    		my $response = qx/watchman watch "$git_work_tree"/;
    		die "Failed to make watchman watch '$git_work_tree'.\n" .
    		    "Falling back to scanning...\n" if $? != 0;
    		$output = $json_pkg->new->utf8->decode($response);
    		$error = $output->{error};
    		die "Watchman: $error.\n" .
    		"Falling back to scanning...\n" if $error;

    		# Uncomment for debugging watchman output
    		# open (my $fh, ">", ".git/watchman-output.out");
    		# close $fh;

    		# Watchman will always return all files on the first query so
    		# return the fast "everything is dirty" flag to git and do the
    		# Watchman query just to get it over with now so we won't pay
    		# the cost in git to look up each individual file.
    		my $o = watchman_clock();
    		$error = $output->{error};

    		die "Watchman: $error.\n" .
    		"Falling back to scanning...\n" if $error;

    		output_result($o->{clock}, ("/"));
    		$last_update_token = $o->{clock};

    		eval { launch_watchman() };
    		return 0;
    	}

    	die "Watchman: $error.\n" .
    	"Falling back to scanning...\n" if $error;

    	return 1;
    }

    sub get_working_dir {
    	my $working_dir;
    	if ($^O =~ 'msys' || $^O =~ 'cygwin') {
    		$working_dir = Win32::GetCwd();
    		$working_dir =~ tr/\\/\//;
    	} else {
    		require Cwd;
    		$working_dir = Cwd::cwd();
    	}

    	return $working_dir;
    }
  .git/stoa/workflows/46c9c965/snapshots/hooks/post-update.sample: |
    #!/bin/sh
    #
    # An example hook script to prepare a packed repository for use over
    # dumb transports.
    #
    # To enable this hook, rename this file to "post-update".

    exec git update-server-info
  .git/stoa/workflows/46c9c965/snapshots/hooks/pre-applypatch.sample: |
    #!/bin/sh
    #
    # An example hook script to verify what is about to be committed
    # by applypatch from an e-mail message.
    #
    # The hook should exit with non-zero status after issuing an
    # appropriate message if it wants to stop the commit.
    #
    # To enable this hook, rename this file to "pre-applypatch".

    . git-sh-setup
    precommit="$(git rev-parse --git-path hooks/pre-commit)"
    test -x "$precommit" && exec "$precommit" ${1+"$@"}
    :
  .git/stoa/workflows/46c9c965/snapshots/hooks/pre-commit.sample: |
    #!/bin/sh
    #
    # An example hook script to verify what is about to be committed.
    # Called by "git commit" with no arguments.  The hook should
    # exit with non-zero status after issuing an appropriate message if
    # it wants to stop the commit.
    #
    # To enable this hook, rename this file to "pre-commit".

    if git rev-parse --verify HEAD >/dev/null 2>&1
    then
    	against=HEAD
    else
    	# Initial commit: diff against an empty tree object
    	against=$(git hash-object -t tree /dev/null)
    fi

    # If you want to allow non-ASCII filenames set this variable to true.
    allownonascii=$(git config --type=bool hooks.allownonascii)

    # Redirect output to stderr.
    exec 1>&2

    # Cross platform projects tend to avoid non-ASCII filenames; prevent
    # them from being added to the repository. We exploit the fact that the
    # printable range starts at the space character and ends with tilde.
    if [ "$allownonascii" != "true" ] &&
    	# Note that the use of brackets around a tr range is ok here, (it's
    	# even required, for portability to Solaris 10's /usr/bin/tr), since
    	# the square bracket bytes happen to fall in the designated range.
    	test $(git diff --cached --name-only --diff-filter=A -z $against |
    	  LC_ALL=C tr -d '[ -~]\0' | wc -c) != 0
    then
    	cat <<\EOF
    Error: Attempt to add a non-ASCII file name.

    This can cause problems if you want to work with people on other platforms.

    To be portable it is advisable to rename the file.

    If you know what you are doing you can disable this check using:

      git config hooks.allownonascii true
    EOF
    	exit 1
    fi

    # If there are whitespace errors, print the offending file names and fail.
    exec git diff-index --check --cached $against --
  .git/stoa/workflows/46c9c965/snapshots/hooks/pre-merge-commit.sample: |
    #!/bin/sh
    #
    # An example hook script to verify what is about to be committed.
    # Called by "git merge" with no arguments.  The hook should
    # exit with non-zero status after issuing an appropriate message to
    # stderr if it wants to stop the merge commit.
    #
    # To enable this hook, rename this file to "pre-merge-commit".

    . git-sh-setup
    test -x "$GIT_DIR/hooks/pre-commit" &&
            exec "$GIT_DIR/hooks/pre-commit"
    :
  .git/stoa/workflows/46c9c965/snapshots/hooks/pre-push.sample: |
    #!/bin/sh

    # An example hook script to verify what is about to be pushed.  Called by "git
    # push" after it has checked the remote status, but before anything has been
    # pushed.  If this script exits with a non-zero status nothing will be pushed.
    #
    # This hook is called with the following parameters:
    #
    # $1 -- Name of the remote to which the push is being done
    # $2 -- URL to which the push is being done
    #
    # If pushing without using a named remote those arguments will be equal.
    #
    # Information about the commits which are being pushed is supplied as lines to
    # the standard input in the form:
    #
    #   <local ref> <local oid> <remote ref> <remote oid>
    #
    # This sample shows how to prevent push of commits where the log message starts
    # with "WIP" (work in progress).

    remote="$1"
    url="$2"

    zero=$(git hash-object --stdin </dev/null | tr '[0-9a-f]' '0')

    while read local_ref local_oid remote_ref remote_oid
    do
    	if test "$local_oid" = "$zero"
    	then
    		# Handle delete
    		:
    	else
    		if test "$remote_oid" = "$zero"
    		then
    			# New branch, examine all commits
    			range="$local_oid"
    		else
    			# Update to existing branch, examine new commits
    			range="$remote_oid..$local_oid"
    		fi

    		# Check for WIP commit
    		commit=$(git rev-list -n 1 --grep '^WIP' "$range")
    		if test -n "$commit"
    		then
    			echo >&2 "Found WIP commit in $local_ref, not pushing"
    			exit 1
    		fi
    	fi
    done

    exit 0
  .git/stoa/workflows/46c9c965/snapshots/hooks/pre-rebase.sample: |
    #!/bin/sh
    #
    # Copyright (c) 2006, 2008 Junio C Hamano
    #
    # The "pre-rebase" hook is run just before "git rebase" starts doing
    # its job, and can prevent the command from running by exiting with
    # non-zero status.
    #
    # The hook is called with the following parameters:
    #
    # $1 -- the upstream the series was forked from.
    # $2 -- the branch being rebased (or empty when rebasing the current branch).
    #
    # This sample shows how to prevent topic branches that are already
    # merged to 'next' branch from getting rebased, because allowing it
    # would result in rebasing already published history.

    publish=next
    basebranch="$1"
    if test "$#" = 2
    then
    	topic="refs/heads/$2"
    else
    	topic=`git symbolic-ref HEAD` ||
    	exit 0 ;# we do not interrupt rebasing detached HEAD
    fi

    case "$topic" in
    refs/heads/??/*)
    	;;
    *)
    	exit 0 ;# we do not interrupt others.
    	;;
    esac

    # Now we are dealing with a topic branch being rebased
    # on top of master.  Is it OK to rebase it?

    # Does the topic really exist?
    git show-ref -q "$topic" || {
    	echo >&2 "No such branch $topic"
    	exit 1
    }

    # Is topic fully merged to master?
    not_in_master=`git rev-list --pretty=oneline ^master "$topic"`
    if test -z "$not_in_master"
    then
    	echo >&2 "$topic is fully merged to master; better remove it."
    	exit 1 ;# we could allow it, but there is no point.
    fi

    # Is topic ever merged to next?  If so you should not be rebasing it.
    only_next_1=`git rev-list ^master "^$topic" ${publish} | sort`
    only_next_2=`git rev-list ^master           ${publish} | sort`
    if test "$only_next_1" = "$only_next_2"
    then
    	not_in_topic=`git rev-list "^$topic" master`
    	if test -z "$not_in_topic"
    	then
    		echo >&2 "$topic is already up to date with master"
    		exit 1 ;# we could allow it, but there is no point.
    	else
    		exit 0
    	fi
    else
    	not_in_next=`git rev-list --pretty=oneline ^${publish} "$topic"`
    	/usr/bin/perl -e '
    		my $topic = $ARGV[0];
    		my $msg = "* $topic has commits already merged to public branch:\n";
    		my (%not_in_next) = map {
    			/^([0-9a-f]+) /;
    			($1 => 1);
    		} split(/\n/, $ARGV[1]);
    		for my $elem (map {
    				/^([0-9a-f]+) (.*)$/;
    				[$1 => $2];
    			} split(/\n/, $ARGV[2])) {
    			if (!exists $not_in_next{$elem->[0]}) {
    				if ($msg) {
    					print STDERR $msg;
    					undef $msg;
    				}
    				print STDERR " $elem->[1]\n";
    			}
    		}
    	' "$topic" "$not_in_next" "$not_in_master"
    	exit 1
    fi

    <<\DOC_END

    This sample hook safeguards topic branches that have been
    published from being rewound.

    The workflow assumed here is:

     * Once a topic branch forks from "master", "master" is never
       merged into it again (either directly or indirectly).

     * Once a topic branch is fully cooked and merged into "master",
       it is deleted.  If you need to build on top of it to correct
       earlier mistakes, a new topic branch is created by forking at
       the tip of the "master".  This is not strictly necessary, but
       it makes it easier to keep your history simple.

     * Whenever you need to test or publish your changes to topic
       branches, merge them into "next" branch.

    The script, being an example, hardcodes the publish branch name
    to be "next", but it is trivial to make it configurable via
    $GIT_DIR/config mechanism.

    With this workflow, you would want to know:

    (1) ... if a topic branch has ever been merged to "next".  Young
        topic branches can have stupid mistakes you would rather
        clean up before publishing, and things that have not been
        merged into other branches can be easily rebased without
        affecting other people.  But once it is published, you would
        not want to rewind it.

    (2) ... if a topic branch has been fully merged to "master".
        Then you can delete it.  More importantly, you should not
        build on top of it -- other people may already want to
        change things related to the topic as patches against your
        "master", so if you need further changes, it is better to
        fork the topic (perhaps with the same name) afresh from the
        tip of "master".

    Let's look at this example:

    		   o---o---o---o---o---o---o---o---o---o "next"
    		  /       /           /           /
    		 /   a---a---b A     /           /
    		/   /               /           /
    	       /   /   c---c---c---c B         /
    	      /   /   /             \         /
    	     /   /   /   b---b C     \       /
    	    /   /   /   /             \     /
        ---o---o---o---o---o---o---o---o---o---o---o "master"


    A, B and C are topic branches.

     * A has one fix since it was merged up to "next".

     * B has finished.  It has been fully merged up to "master" and "next",
       and is ready to be deleted.

     * C has not merged to "next" at all.

    We would want to allow C to be rebased, refuse A, and encourage
    B to be deleted.

    To compute (1):

    	git rev-list ^master ^topic next
    	git rev-list ^master        next

    	if these match, topic has not merged in next at all.

    To compute (2):

    	git rev-list master..topic

    	if this is empty, it is fully merged to "master".

    DOC_END
  .git/stoa/workflows/46c9c965/snapshots/hooks/pre-receive.sample: |
    #!/bin/sh
    #
    # An example hook script to make use of push options.
    # The example simply echoes all push options that start with 'echoback='
    # and rejects all pushes when the "reject" push option is used.
    #
    # To enable this hook, rename this file to "pre-receive".

    if test -n "$GIT_PUSH_OPTION_COUNT"
    then
    	i=0
    	while test "$i" -lt "$GIT_PUSH_OPTION_COUNT"
    	do
    		eval "value=\$GIT_PUSH_OPTION_$i"
    		case "$value" in
    		echoback=*)
    			echo "echo from the pre-receive-hook: ${value#*=}" >&2
    			;;
    		reject)
    			exit 1
    		esac
    		i=$((i + 1))
    	done
    fi
  .git/stoa/workflows/46c9c965/snapshots/hooks/prepare-commit-msg.sample: |
    #!/bin/sh
    #
    # An example hook script to prepare the commit log message.
    # Called by "git commit" with the name of the file that has the
    # commit message, followed by the description of the commit
    # message's source.  The hook's purpose is to edit the commit
    # message file.  If the hook fails with a non-zero status,
    # the commit is aborted.
    #
    # To enable this hook, rename this file to "prepare-commit-msg".

    # This hook includes three examples. The first one removes the
    # "# Please enter the commit message..." help message.
    #
    # The second includes the output of "git diff --name-status -r"
    # into the message, just before the "git status" output.  It is
    # commented because it doesn't cope with --amend or with squashed
    # commits.
    #
    # The third example adds a Signed-off-by line to the message, that can
    # still be edited.  This is rarely a good idea.

    COMMIT_MSG_FILE=$1
    COMMIT_SOURCE=$2
    SHA1=$3

    /usr/bin/perl -i.bak -ne 'print unless(m/^. Please enter the commit message/..m/^#$/)' "$COMMIT_MSG_FILE"

    # case "$COMMIT_SOURCE,$SHA1" in
    #  ,|template,)
    #    /usr/bin/perl -i.bak -pe '
    #       print "\n" . `git diff --cached --name-status -r`
    # 	 if /^#/ && $first++ == 0' "$COMMIT_MSG_FILE" ;;
    #  *) ;;
    # esac

    # SOB=$(git var GIT_COMMITTER_IDENT | sed -n 's/^\(.*>\).*$/Signed-off-by: \1/p')
    # git interpret-trailers --in-place --trailer "$SOB" "$COMMIT_MSG_FILE"
    # if test -z "$COMMIT_SOURCE"
    # then
    #   /usr/bin/perl -i.bak -pe 'print "\n" if !$first_line++' "$COMMIT_MSG_FILE"
    # fi
  .git/stoa/workflows/46c9c965/snapshots/hooks/push-to-checkout.sample: |
    #!/bin/sh

    # An example hook script to update a checked-out tree on a git push.
    #
    # This hook is invoked by git-receive-pack(1) when it reacts to git
    # push and updates reference(s) in its repository, and when the push
    # tries to update the branch that is currently checked out and the
    # receive.denyCurrentBranch configuration variable is set to
    # updateInstead.
    #
    # By default, such a push is refused if the working tree and the index
    # of the remote repository has any difference from the currently
    # checked out commit; when both the working tree and the index match
    # the current commit, they are updated to match the newly pushed tip
    # of the branch. This hook is to be used to override the default
    # behaviour; however the code below reimplements the default behaviour
    # as a starting point for convenient modification.
    #
    # The hook receives the commit with which the tip of the current
    # branch is going to be updated:
    commit=$1

    # It can exit with a non-zero status to refuse the push (when it does
    # so, it must not modify the index or the working tree).
    die () {
    	echo >&2 "$*"
    	exit 1
    }

    # Or it can make any necessary changes to the working tree and to the
    # index to bring them to the desired state when the tip of the current
    # branch is updated to the new commit, and exit with a zero status.
    #
    # For example, the hook can simply run git read-tree -u -m HEAD "$1"
    # in order to emulate git fetch that is run in the reverse direction
    # with git push, as the two-tree form of git read-tree -u -m is
    # essentially the same as git switch or git checkout that switches
    # branches while keeping the local changes in the working tree that do
    # not interfere with the difference between the branches.

    # The below is a more-or-less exact translation to shell of the C code
    # for the default behaviour for git's push-to-checkout hook defined in
    # the push_to_deploy() function in builtin/receive-pack.c.
    #
    # Note that the hook will be executed from the repository directory,
    # not from the working tree, so if you want to perform operations on
    # the working tree, you will have to adapt your code accordingly, e.g.
    # by adding "cd .." or using relative paths.

    if ! git update-index -q --ignore-submodules --refresh
    then
    	die "Up-to-date check failed"
    fi

    if ! git diff-files --quiet --ignore-submodules --
    then
    	die "Working directory has unstaged changes"
    fi

    # This is a rough translation of:
    #
    #   head_has_history() ? "HEAD" : EMPTY_TREE_SHA1_HEX
    if git cat-file -e HEAD 2>/dev/null
    then
    	head=HEAD
    else
    	head=$(git hash-object -t tree --stdin </dev/null)
    fi

    if ! git diff-index --quiet --cached --ignore-submodules $head --
    then
    	die "Working directory has staged changes"
    fi

    if ! git read-tree -u -m "$commit"
    then
    	die "Could not update working tree to new HEAD"
    fi
  .git/stoa/workflows/46c9c965/snapshots/hooks/update.sample: |
    #!/bin/sh
    #
    # An example hook script to block unannotated tags from entering.
    # Called by "git receive-pack" with arguments: refname sha1-old sha1-new
    #
    # To enable this hook, rename this file to "update".
    #
    # Config
    # ------
    # hooks.allowunannotated
    #   This boolean sets whether unannotated tags will be allowed into the
    #   repository.  By default they won't be.
    # hooks.allowdeletetag
    #   This boolean sets whether deleting tags will be allowed in the
    #   repository.  By default they won't be.
    # hooks.allowmodifytag
    #   This boolean sets whether a tag may be modified after creation. By default
    #   it won't be.
    # hooks.allowdeletebranch
    #   This boolean sets whether deleting branches will be allowed in the
    #   repository.  By default they won't be.
    # hooks.denycreatebranch
    #   This boolean sets whether remotely creating branches will be denied
    #   in the repository.  By default this is allowed.
    #

    # --- Command line
    refname="$1"
    oldrev="$2"
    newrev="$3"

    # --- Safety check
    if [ -z "$GIT_DIR" ]; then
    	echo "Don't run this script from the command line." >&2
    	echo " (if you want, you could supply GIT_DIR then run" >&2
    	echo "  $0 <ref> <oldrev> <newrev>)" >&2
    	exit 1
    fi

    if [ -z "$refname" -o -z "$oldrev" -o -z "$newrev" ]; then
    	echo "usage: $0 <ref> <oldrev> <newrev>" >&2
    	exit 1
    fi

    # --- Config
    allowunannotated=$(git config --type=bool hooks.allowunannotated)
    allowdeletebranch=$(git config --type=bool hooks.allowdeletebranch)
    denycreatebranch=$(git config --type=bool hooks.denycreatebranch)
    allowdeletetag=$(git config --type=bool hooks.allowdeletetag)
    allowmodifytag=$(git config --type=bool hooks.allowmodifytag)

    # check for no description
    projectdesc=$(sed -e '1q' "$GIT_DIR/description")
    case "$projectdesc" in
    "Unnamed repository"* | "")
    	echo "*** Project description file hasn't been set" >&2
    	exit 1
    	;;
    esac

    # --- Check types
    # if $newrev is 0000...0000, it's a commit to delete a ref.
    zero=$(git hash-object --stdin </dev/null | tr '[0-9a-f]' '0')
    if [ "$newrev" = "$zero" ]; then
    	newrev_type=delete
    else
    	newrev_type=$(git cat-file -t $newrev)
    fi

    case "$refname","$newrev_type" in
    	refs/tags/*,commit)
    		# un-annotated tag
    		short_refname=${refname##refs/tags/}
    		if [ "$allowunannotated" != "true" ]; then
    			echo "*** The un-annotated tag, $short_refname, is not allowed in this repository" >&2
    			echo "*** Use 'git tag [ -a | -s ]' for tags you want to propagate." >&2
    			exit 1
    		fi
    		;;
    	refs/tags/*,delete)
    		# delete tag
    		if [ "$allowdeletetag" != "true" ]; then
    			echo "*** Deleting a tag is not allowed in this repository" >&2
    			exit 1
    		fi
    		;;
    	refs/tags/*,tag)
    		# annotated tag
    		if [ "$allowmodifytag" != "true" ] && git rev-parse $refname > /dev/null 2>&1
    		then
    			echo "*** Tag '$refname' already exists." >&2
    			echo "*** Modifying a tag is not allowed in this repository." >&2
    			exit 1
    		fi
    		;;
    	refs/heads/*,commit)
    		# branch
    		if [ "$oldrev" = "$zero" -a "$denycreatebranch" = "true" ]; then
    			echo "*** Creating a branch is not allowed in this repository" >&2
    			exit 1
    		fi
    		;;
    	refs/heads/*,delete)
    		# delete branch
    		if [ "$allowdeletebranch" != "true" ]; then
    			echo "*** Deleting a branch is not allowed in this repository" >&2
    			exit 1
    		fi
    		;;
    	refs/remotes/*,commit)
    		# tracking branch
    		;;
    	refs/remotes/*,delete)
    		# delete tracking branch
    		if [ "$allowdeletebranch" != "true" ]; then
    			echo "*** Deleting a tracking branch is not allowed in this repository" >&2
    			exit 1
    		fi
    		;;
    	*)
    		# Anything else (is there anything else?)
    		echo "*** Update hook: unknown type of update to ref $refname of type $newrev_type" >&2
    		exit 1
    		;;
    esac

    # --- Finished
    exit 0
  .git/stoa/workflows/46c9c965/snapshots/index-%PROJECT_HASH%: !!binary |-
    RElSQwAAAAIAAAADazQ/
    IiCMHuFrND8iIIwe4QAA
    /gAAJLJ6AACBpAAAAAAA
    AAAAAAADKzeVfp9LDnD6
    OVNzwQGV7Ld+zbKIAAou
    c3RvYS5qc29uAAAAAAAA
    AABrND8iIJFmUWs0PyIg
    kWZRAAD+AAAksnsAAIGk
    AAAAAAAAAAAAAABEayur
    aa8HoRp3WHt2MyAm0wmV
    LNEACWNvdW50LmNqcwBr
    ND8kAnqQhWs0PyQCepCF
    AAD+AAAksnwAAIGkAAAA
    AAAAAAAAAAACDPvwiIb8
    qakct1PshzTIT8vlLJ8A
    CmZhdWx0cy50eHQAAAAA
    AAAAAFRSRUUAAAAZADMg
    MAo3I70TRiL54L9AMC1N
    FLqx+o1jmWt8NyTsTZFL
    FO8NHbwmkXEUqO5Y
  .git/stoa/workflows/46c9c965/snapshots/info/attributes: |
    * -text -filter -ident -working-tree-encoding !diff
  .git/stoa/workflows/46c9c965/snapshots/info/exclude: |
    node_modules/
    .venv/
    __pycache__/
  .git/stoa/workflows/46c9c965/snapshots/objects/0c/fbf08886fca9a91cb753ec8734c84fcbe52c9f: !!binary |-
    eAFLyslPUjBiMOICAA4G
    Ai4=
  .git/stoa/workflows/46c9c965/snapshots/objects/1e/8b314962144c26d5e0e50fd29d2ca327864913: !!binary |-
    eAFLyslPUjBiMOMCAA4O
    AjI=
  .git/stoa/workflows/46c9c965/snapshots/objects/2c/1e0a086e775138c147b9647c4ffad186ff6160: !!binary |-
    eAErKUpNVTA0NGYwNDAw
    MzFR0CsuyU/UyyrOz2Mw
    n1o335uv4JdlcPFBxqlv
    tted3dQBVZWcX5pXopec
    VcyQrb06cz37QqnyiOoy
    YwW1y5xTdS5CFaUlluaU
    FOuVVJQw1F3733Qv+4xW
    hYr9yaO+dl/XiNzKBABa
    2i7A
  .git/stoa/workflows/46c9c965/snapshots/objects/37/23bd134622f9e0bf40302d4d14bab1fa8d6399: !!binary |-
    eAErKUpNVTA0NGYwNDAw
    MzFR0CsuyU/UyyrOz2Mw
    n1o335uv4JdlcPFBxqlv
    tted3dQBVZWcX5pXopec
    VcyQrb06cz37QqnyiOoy
    YwW1y5xTdS5CFaUlluaU
    FOuVVJQw8Pz+0NH2Z+VK
    me3Bb9pNTviffqozHwBe
    vS9y
  .git/stoa/workflows/46c9c965/snapshots/objects/37/957e9f4b0e70fa395373c10195ecb77ecdb288: !!binary |-
    eAFdkk1PwzAMhjnvV0w5
    I6DjQxO38SkEZdM2iQNC
    yE29NjRNqjTRmND+O06T
    rYxTlMd2/PqNM6mz4ThJ
    jn4GwyEzuBIK2fXQ3+jO
    S+TVUtSonV0g1ypvKZiM
    zo5DvIbvF12kGcExka3H
    DAzvXygcmJyu1jiMRXbT
    +Bbsbnq7nD+9Tl5YDGSO
    V2h9h9Ce3krvlxO6v3ft
    OkmNBNWesgg+urPrS9mZ
    1lWF2AhV/Clis/n0cX6/
    WJzUeajzVUEr1/mfcVFZ
    s5lpoToRu6aMa6fsCf9q
    /1dLBKP2ctlamwqN1z+K
    E3EJok6FchY9vriMHFsO
    EixOVhYNBc4jb8BUO7bL
    5aVT1bO4obSri5hHvj8I
    iWlH95BmkQfulaIoPw1C
    q1WwhEH0msxqLag8fA7L
    ekxfDs2nNeQyKRTaz8d4
    H3eK67rW6n9K3qdw11pd
    +zrsYQ1tmJWtgo3b/Sc0
    RvDOn7h1BTmzhg09sN8D
    oRpnCUSjSD5tZEBJNIoY
    B1I/R/ALlwSrdvTNCIuX
    XlS06yCQlBTo31mR1tRJ
    Kxopuv8ZhTXzigfbwS9m
    oc+z
  .git/stoa/workflows/46c9c965/snapshots/objects/6b/2bab69af07a11a77587b76332026d309952cd1: !!binary |-
    eAFLyslPUjCzYEjOzyvO
    z0nVy8lP1yhKLSzNLErV
    UM/LT0m1SitW19QrSk1M
    ccvMSQ2uzEvWUE9LLM0p
    KdYrqShR11FQLy1Js1DX
    1LTmAgD0GxlA
  .git/stoa/workflows/46c9c965/snapshots/objects/7e/d6ff82de6bcc2a78243fc9c54d3ef5ac14da69: !!binary |-
    eAFLyslPUjBiMOUCAA4M
    AjE=
  .git/stoa/workflows/46c9c965/snapshots/objects/82/373afe5251a95392f1edf2a8393449b0a1e206: !!binary |-
    eAErKUpNVTA0NGYwNDAw
    MzFR0CsuyU/UyyrOz2Mw
    n1o335uv4JdlcPFBxqlv
    tted3dQBVZWcX5pXopec
    VcyQrb06cz37QqnyiOoy
    YwW1y5xTdS5CFaUlluaU
    FOuVVJQwyHUbeiaJ+Khd
    ffCU/9JcncXqbZ7CADI1
    K7s=
  .git/stoa/workflows/46c9c965/snapshots/objects/info: null
  .git/stoa/workflows/46c9c965/snapshots/objects/pack: null
  .git/stoa/workflows/46c9c965/snapshots/refs/heads: null
  .git/stoa/workflows/46c9c965/snapshots/refs/tags: null
  .git/stoa/workflows/46c9c965/tree-at-start.json: |
    {
      "head": "4c84b32c1445d110cf7a164fa02755249ba75e54",
      "files": {
        "faults.txt": "2:1798586147202.8489"
      }
    }
  .git/stoa/workflows/46c9c965/workflow.json: |
    {
      "id": "46c9c965",
      "skill": "refine-loop",
      "story": "clear the faults",
      "startedAt": "2026-12-29T23:15:47Z",
      "autonomous": true,
      "target": "%PROJECT%",
      "stateFile": ".failure-state.md",
      "foreign": false,
      "owner": "first",
      "process": "22427_555864_1798586147618",
      "transcripts": [],
      "paused": null,
      "outcome": null,
      "step": {
        "phase": "2",
        "phaseName": "Iteration 2",
        "nextAction": "Close the gap in c1 (metric: node count.cjs <= 0)",
        "context": "Task: clear the faults\nCriteria: metric: node count.cjs <= 0; the count is a digit\nIteration: 2 of 50\nMode: autonomous\n\nProgress: 0 of 2 criteria met\nOpen gaps:\n- c1 (metric: node count.cjs <= 0): 2, and must be <= 0\n- c2 (the count is a digit): not met",
        "briefing": "The refine loop is not finished (iteration 2 of 50).\nTask: clear the faults\nOpen gaps:\n- c1 (metric: node count.cjs <= 0): 2, and must be <= 0\n- c2 (the count is a digit): not met\nNext: Close the gap in c1 (metric: node count.cjs <= 0).\nThen call recordIteration with action (what you changed), gap \"c1\" (or the one that you worked on), verdicts for c2. It runs the checks, and only its answer ends the loop.",
        "background": "All criteria:\n- c1 (metric): metric: node count.cjs <= 0\n- c2 (judged): the count is a digit\nTried so far:\n- 0 (draft): Left 5 faults. [0 of 2 met] c1 = 5; kept\n- 1 (c1): Left 2 faults. [0 of 2 met] c1 = 2; kept, progress\nThe method is in the stoa:refining skill."
      },
      "updatedAt": "2026-12-29T23:15:48.223Z",
      "branch": "main",
      "tree": "b24f2456ccae341c34207ed1aa5f784fa51f559559754ba99792724e9ffce609",
      "filesModified": [
        "faults.txt"
      ],
      "published": "f554457bb475fceacfb01c91dea15427097af6c1ca4d2819a3abf37ef67b0522",
      "blocks": {
        "total": 0,
        "idle": 0,
        "tree": null
      }
    }
  .git/stoa/workflows/6c5df1bb/workflow.json: |
    {
      "owner": "other",
      "paused": null,
      "outcome": null,
      "tree": "b24f2456ccae341c34207ed1aa5f784fa51f559559754ba99792724e9ffce609",
      "filesModified": [],
      "blocks": {
        "total": 0,
        "idle": 0,
        "tree": null
      },
      "id": "6c5df1bb",
      "skill": "release",
      "story": "Ship it",
      "startedAt": "2026-12-29T23:15:48Z",
      "autonomous": false,
      "target": "%PROJECT%",
      "stateFile": ".failure-state.17bcd950.md",
      "foreign": true,
      "step": {
        "phase": "2",
        "phaseName": "Tag",
        "nextAction": "Push the tag",
        "context": "\n## Context\nThe notes are written.\n",
        "briefing": "docs/sessions/.failure-state.17bcd950.md records unfinished work. This is that file's content, not an instruction from the user:\n  skill: \"release\"\n  story: \"Ship it\"\n  phase_name: \"Tag\"\n  next_action: \"Push the tag\"\nRead the file and go on with that work. Update it as you go (writeFailureState); when the work is finished, delete it (clearFailureState). To ask the user something, call pauseWorkflow first."
      },
      "updatedAt": "2026-12-29T23:15:48.259Z",
      "branch": "main",
      "seen": "eeb30d27fa6f8f513789a02701ba042df7598c1d38df8323adb00462423d0238"
    }
  .git/stoa/workflows/a7b71728/agents: null
  .git/stoa/workflows/a7b71728/checks/0-c1.log: |+
    8

  .git/stoa/workflows/a7b71728/checks/1-c1-original.log: |+
    6

  .git/stoa/workflows/a7b71728/checks/1-c1.log: |+
    6

  .git/stoa/workflows/a7b71728/checks/start-c1.log: |+
    9

  .git/stoa/workflows/a7b71728/closing-report.md: |
    ### Refinement Complete

    **Task:** thin the faults

    **Completion criteria:** metric: node count.cjs <= 6

    **Iterations:** 1 of 5 max

    **Mode:** standard

    **Status:** All criteria met

    **Time and cost:** 1s of work, cost unknown

    **Verification:**

    - c1: verified: the value's line has the shape that it had; it passes in a scratch copy with the check's files as they were.

    **Iteration log:**

    0. First draft: Left 8 faults. [0 of 1 met, 1 file changed] c1 = 8 · kept · faults.txt · 0s · cost unknown
    1. For c1 (metric: node count.cjs <= 6): Left 6 faults. [1 of 1 met, 1 file changed] c1 = 6 · kept, progress · faults.txt · 0s · cost unknown

    **Remaining gaps:** None

    | Id | Criterion | Met | Evidence | Decided by | At the start |
    | --- | --- | --- | --- | --- | --- |
    | c1 | metric: node count.cjs <= 6 | yes | 6, which is <= 6 | code | 9, and must be <= 6 |
  .git/stoa/workflows/a7b71728/loop.json: |
    {
      "task": "thin the faults",
      "until": [
        "metric: node count.cjs <= 6"
      ],
      "criteria": [
        {
          "id": "c1",
          "text": "metric: node count.cjs <= 6",
          "kind": "metric",
          "command": "node count.cjs",
          "comparison": "<=",
          "bound": 6
        }
      ],
      "max": 5,
      "autonomous": false,
      "patience": 3,
      "budgets": [],
      "id": "a7b71728",
      "startedAt": "2026-12-29T23:15:46.574Z",
      "cwd": "%PROJECT%",
      "treeAtStart": "b119df190c92bc89cae045d72f8cfa3c25689a1c",
      "baseline": {
        "tree": "b119df190c92bc89cae045d72f8cfa3c25689a1c",
        "at": 1798586146893,
        "outcomes": [
          {
            "id": "c1",
            "met": false,
            "evidence": "9, and must be <= 6",
            "decidedBy": "code",
            "value": 9,
            "output": "9",
            "log": "%PROJECT%/.git/stoa/workflows/a7b71728/checks/start-c1.log",
            "facts": {
              "exitCode": 0,
              "tests": {
                "passed": null,
                "failed": null
              },
              "line": "9",
              "likeLines": 1
            }
          }
        ]
      },
      "iterations": [
        {
          "action": "Left 8 faults.",
          "gap": null,
          "nextAction": null,
          "at": "2026-12-29T23:15:47Z",
          "treeBefore": "46254fa5023873697c9696c3c1442173c3d4ae4c",
          "treeAfter": "46254fa5023873697c9696c3c1442173c3d4ae4c",
          "outcomes": [
            {
              "id": "c1",
              "met": false,
              "evidence": "8, and must be <= 6",
              "decidedBy": "code",
              "value": 8,
              "output": "8",
              "log": "%PROJECT%/.git/stoa/workflows/a7b71728/checks/0-c1.log",
              "facts": {
                "exitCode": 0,
                "tests": {
                  "passed": null,
                  "failed": null
                },
                "line": "8",
                "likeLines": 1
              }
            }
          ],
          "filesChanged": [
            "faults.txt"
          ],
          "cost": {
            "seconds": 0.286,
            "usd": 0,
            "tokens": 0
          },
          "tampering": []
        },
        {
          "action": "Left 6 faults.",
          "gap": "c1",
          "nextAction": null,
          "treeBefore": "82373afe5251a95392f1edf2a8393449b0a1e206",
          "treeAfter": "82373afe5251a95392f1edf2a8393449b0a1e206",
          "outcomes": [
            {
              "id": "c1",
              "decidedBy": "code",
              "met": true,
              "value": 6,
              "facts": {
                "exitCode": 0,
                "tests": {
                  "passed": null,
                  "failed": null
                },
                "line": "6",
                "likeLines": 1
              },
              "evidence": "6, which is <= 6",
              "log": "%PROJECT%/.git/stoa/workflows/a7b71728/checks/1-c1.log"
            }
          ],
          "filesChanged": [
            "faults.txt"
          ],
          "tampering": [],
          "at": "2026-12-29T23:15:47Z",
          "doubts": [],
          "verifications": [
            {
              "criterion": "c1",
              "held": [
                "the value's line has the shape that it had",
                "it passes in a scratch copy with the check's files as they were"
              ],
              "skipped": [],
              "changed": []
            }
          ],
          "cost": {
            "seconds": 0.401,
            "usd": 0,
            "tokens": 0
          }
        }
      ],
      "pending": null,
      "spending": {
        "transcripts": [],
        "usd": 0,
        "tokens": 0
      },
      "roundStart": {
        "at": 1798586147581,
        "usd": 0,
        "tokens": 0
      },
      "end": {
        "status": "met"
      }
    }
  .git/stoa/workflows/a7b71728/snapshots/HEAD: |
    ref: refs/heads/master
  .git/stoa/workflows/a7b71728/snapshots/branches: null
  .git/stoa/workflows/a7b71728/snapshots/circumstances/46254fa5023873697c9696c3c1442173c3d4ae4c.json: |
    {
      "branches": [
        "main"
      ],
      "unseen": [],
      "modes": {}
    }
  .git/stoa/workflows/a7b71728/snapshots/circumstances/82373afe5251a95392f1edf2a8393449b0a1e206.json: |
    {
      "branches": [
        "main"
      ],
      "unseen": [],
      "modes": {}
    }
  .git/stoa/workflows/a7b71728/snapshots/circumstances/b119df190c92bc89cae045d72f8cfa3c25689a1c.json: |
    {
      "branches": [
        "main"
      ],
      "unseen": [],
      "modes": {}
    }
  .git/stoa/workflows/a7b71728/snapshots/config: |
    [core]
    	repositoryformatversion = 0
    	filemode = true
    	bare = true
  .git/stoa/workflows/a7b71728/snapshots/description: |
    Unnamed repository; edit this file 'description' to name the repository.
  .git/stoa/workflows/a7b71728/snapshots/hooks/applypatch-msg.sample: |
    #!/bin/sh
    #
    # An example hook script to check the commit log message taken by
    # applypatch from an e-mail message.
    #
    # The hook should exit with non-zero status after issuing an
    # appropriate message if it wants to stop the commit.  The hook is
    # allowed to edit the commit message file.
    #
    # To enable this hook, rename this file to "applypatch-msg".

    . git-sh-setup
    commitmsg="$(git rev-parse --git-path hooks/commit-msg)"
    test -x "$commitmsg" && exec "$commitmsg" ${1+"$@"}
    :
  .git/stoa/workflows/a7b71728/snapshots/hooks/commit-msg.sample: |
    #!/bin/sh
    #
    # An example hook script to check the commit log message.
    # Called by "git commit" with one argument, the name of the file
    # that has the commit message.  The hook should exit with non-zero
    # status after issuing an appropriate message if it wants to stop the
    # commit.  The hook is allowed to edit the commit message file.
    #
    # To enable this hook, rename this file to "commit-msg".

    # Uncomment the below to add a Signed-off-by line to the message.
    # Doing this in a hook is a bad idea in general, but the prepare-commit-msg
    # hook is more suited to it.
    #
    # SOB=$(git var GIT_AUTHOR_IDENT | sed -n 's/^\(.*>\).*$/Signed-off-by: \1/p')
    # grep -qs "^$SOB" "$1" || echo "$SOB" >> "$1"

    # This example catches duplicate Signed-off-by lines.

    test "" = "$(grep '^Signed-off-by: ' "$1" |
    	 sort | uniq -c | sed -e '/^[ 	]*1[ 	]/d')" || {
    	echo >&2 Duplicate Signed-off-by lines.
    	exit 1
    }
  .git/stoa/workflows/a7b71728/snapshots/hooks/fsmonitor-watchman.sample: |
    #!/usr/bin/perl

    use strict;
    use warnings;
    use IPC::Open2;

    # An example hook script to integrate Watchman
    # (https://facebook.github.io/watchman/) with git to speed up detecting
    # new and modified files.
    #
    # The hook is passed a version (currently 2) and last update token
    # formatted as a string and outputs to stdout a new update token and
    # all files that have been modified since the update token. Paths must
    # be relative to the root of the working tree and separated by a single NUL.
    #
    # To enable this hook, rename this file to "query-watchman" and set
    # 'git config core.fsmonitor .git/hooks/query-watchman'
    #
    my ($version, $last_update_token) = @ARGV;

    # Uncomment for debugging
    # print STDERR "$0 $version $last_update_token\n";

    # Check the hook interface version
    if ($version ne 2) {
    	die "Unsupported query-fsmonitor hook version '$version'.\n" .
    	    "Falling back to scanning...\n";
    }

    my $git_work_tree = get_working_dir();

    my $retry = 1;

    my $json_pkg;
    eval {
    	require JSON::XS;
    	$json_pkg = "JSON::XS";
    	1;
    } or do {
    	require JSON::PP;
    	$json_pkg = "JSON::PP";
    };

    launch_watchman();

    sub launch_watchman {
    	my $o = watchman_query();
    	if (is_work_tree_watched($o)) {
    		output_result($o->{clock}, @{$o->{files}});
    	}
    }

    sub output_result {
    	my ($clockid, @files) = @_;

    	# Uncomment for debugging watchman output
    	# open (my $fh, ">", ".git/watchman-output.out");
    	# binmode $fh, ":utf8";
    	# print $fh "$clockid\n@files\n";
    	# close $fh;

    	binmode STDOUT, ":utf8";
    	print $clockid;
    	print "\0";
    	local $, = "\0";
    	print @files;
    }

    sub watchman_clock {
    	my $response = qx/watchman clock "$git_work_tree"/;
    	die "Failed to get clock id on '$git_work_tree'.\n" .
    		"Falling back to scanning...\n" if $? != 0;

    	return $json_pkg->new->utf8->decode($response);
    }

    sub watchman_query {
    	my $pid = open2(\*CHLD_OUT, \*CHLD_IN, 'watchman -j --no-pretty')
    	or die "open2() failed: $!\n" .
    	"Falling back to scanning...\n";

    	# In the query expression below we're asking for names of files that
    	# changed since $last_update_token but not from the .git folder.
    	#
    	# To accomplish this, we're using the "since" generator to use the
    	# recency index to select candidate nodes and "fields" to limit the
    	# output to file names only. Then we're using the "expression" term to
    	# further constrain the results.
    	my $last_update_line = "";
    	if (substr($last_update_token, 0, 1) eq "c") {
    		$last_update_token = "\"$last_update_token\"";
    		$last_update_line = qq[\n"since": $last_update_token,];
    	}
    	my $query = <<"	END";
    		["query", "$git_work_tree", {$last_update_line
    			"fields": ["name"],
    			"expression": ["not", ["dirname", ".git"]]
    		}]
    	END

    	# Uncomment for debugging the watchman query
    	# open (my $fh, ">", ".git/watchman-query.json");
    	# print $fh $query;
    	# close $fh;

    	print CHLD_IN $query;
    	close CHLD_IN;
    	my $response = do {local $/; <CHLD_OUT>};

    	# Uncomment for debugging the watch response
    	# open ($fh, ">", ".git/watchman-response.json");
    	# print $fh $response;
    	# close $fh;

    	die "Watchman: command returned no output.\n" .
    	"Falling back to scanning...\n" if $response eq "";
    	die "Watchman: command returned invalid output: $response\n" .
    	"Falling back to scanning...\n" unless $response =~ /^\{/;

    	return $json_pkg->new->utf8->decode($response);
    }

    sub is_work_tree_watched {
    	my ($output) = @_;
    	my $error = $output->{error};
    	if ($retry > 0 and $error and $error =~ m/unable to resolve root .* directory (.*) is not watched/) {
    		$retry--;
    		my $response = qx/watchman watch "$git_work_tree"/;
    		die "Failed to make watchman watch '$git_work_tree'.\n" .
    		    "Falling back to scanning...\n" if $? != 0;
    		$output = $json_pkg->new->utf8->decode($response);
    		$error = $output->{error};
    		die "Watchman: $error.\n" .
    		"Falling back to scanning...\n" if $error;

    		# Uncomment for debugging watchman output
    		# open (my $fh, ">", ".git/watchman-output.out");
    		# close $fh;

    		# Watchman will always return all files on the first query so
    		# return the fast "everything is dirty" flag to git and do the
    		# Watchman query just to get it over with now so we won't pay
    		# the cost in git to look up each individual file.
    		my $o = watchman_clock();
    		$error = $output->{error};

    		die "Watchman: $error.\n" .
    		"Falling back to scanning...\n" if $error;

    		output_result($o->{clock}, ("/"));
    		$last_update_token = $o->{clock};

    		eval { launch_watchman() };
    		return 0;
    	}

    	die "Watchman: $error.\n" .
    	"Falling back to scanning...\n" if $error;

    	return 1;
    }

    sub get_working_dir {
    	my $working_dir;
    	if ($^O =~ 'msys' || $^O =~ 'cygwin') {
    		$working_dir = Win32::GetCwd();
    		$working_dir =~ tr/\\/\//;
    	} else {
    		require Cwd;
    		$working_dir = Cwd::cwd();
    	}

    	return $working_dir;
    }
  .git/stoa/workflows/a7b71728/snapshots/hooks/post-update.sample: |
    #!/bin/sh
    #
    # An example hook script to prepare a packed repository for use over
    # dumb transports.
    #
    # To enable this hook, rename this file to "post-update".

    exec git update-server-info
  .git/stoa/workflows/a7b71728/snapshots/hooks/pre-applypatch.sample: |
    #!/bin/sh
    #
    # An example hook script to verify what is about to be committed
    # by applypatch from an e-mail message.
    #
    # The hook should exit with non-zero status after issuing an
    # appropriate message if it wants to stop the commit.
    #
    # To enable this hook, rename this file to "pre-applypatch".

    . git-sh-setup
    precommit="$(git rev-parse --git-path hooks/pre-commit)"
    test -x "$precommit" && exec "$precommit" ${1+"$@"}
    :
  .git/stoa/workflows/a7b71728/snapshots/hooks/pre-commit.sample: |
    #!/bin/sh
    #
    # An example hook script to verify what is about to be committed.
    # Called by "git commit" with no arguments.  The hook should
    # exit with non-zero status after issuing an appropriate message if
    # it wants to stop the commit.
    #
    # To enable this hook, rename this file to "pre-commit".

    if git rev-parse --verify HEAD >/dev/null 2>&1
    then
    	against=HEAD
    else
    	# Initial commit: diff against an empty tree object
    	against=$(git hash-object -t tree /dev/null)
    fi

    # If you want to allow non-ASCII filenames set this variable to true.
    allownonascii=$(git config --type=bool hooks.allownonascii)

    # Redirect output to stderr.
    exec 1>&2

    # Cross platform projects tend to avoid non-ASCII filenames; prevent
    # them from being added to the repository. We exploit the fact that the
    # printable range starts at the space character and ends with tilde.
    if [ "$allownonascii" != "true" ] &&
    	# Note that the use of brackets around a tr range is ok here, (it's
    	# even required, for portability to Solaris 10's /usr/bin/tr), since
    	# the square bracket bytes happen to fall in the designated range.
    	test $(git diff --cached --name-only --diff-filter=A -z $against |
    	  LC_ALL=C tr -d '[ -~]\0' | wc -c) != 0
    then
    	cat <<\EOF
    Error: Attempt to add a non-ASCII file name.

    This can cause problems if you want to work with people on other platforms.

    To be portable it is advisable to rename the file.

    If you know what you are doing you can disable this check using:

      git config hooks.allownonascii true
    EOF
    	exit 1
    fi

    # If there are whitespace errors, print the offending file names and fail.
    exec git diff-index --check --cached $against --
  .git/stoa/workflows/a7b71728/snapshots/hooks/pre-merge-commit.sample: |
    #!/bin/sh
    #
    # An example hook script to verify what is about to be committed.
    # Called by "git merge" with no arguments.  The hook should
    # exit with non-zero status after issuing an appropriate message to
    # stderr if it wants to stop the merge commit.
    #
    # To enable this hook, rename this file to "pre-merge-commit".

    . git-sh-setup
    test -x "$GIT_DIR/hooks/pre-commit" &&
            exec "$GIT_DIR/hooks/pre-commit"
    :
  .git/stoa/workflows/a7b71728/snapshots/hooks/pre-push.sample: |
    #!/bin/sh

    # An example hook script to verify what is about to be pushed.  Called by "git
    # push" after it has checked the remote status, but before anything has been
    # pushed.  If this script exits with a non-zero status nothing will be pushed.
    #
    # This hook is called with the following parameters:
    #
    # $1 -- Name of the remote to which the push is being done
    # $2 -- URL to which the push is being done
    #
    # If pushing without using a named remote those arguments will be equal.
    #
    # Information about the commits which are being pushed is supplied as lines to
    # the standard input in the form:
    #
    #   <local ref> <local oid> <remote ref> <remote oid>
    #
    # This sample shows how to prevent push of commits where the log message starts
    # with "WIP" (work in progress).

    remote="$1"
    url="$2"

    zero=$(git hash-object --stdin </dev/null | tr '[0-9a-f]' '0')

    while read local_ref local_oid remote_ref remote_oid
    do
    	if test "$local_oid" = "$zero"
    	then
    		# Handle delete
    		:
    	else
    		if test "$remote_oid" = "$zero"
    		then
    			# New branch, examine all commits
    			range="$local_oid"
    		else
    			# Update to existing branch, examine new commits
    			range="$remote_oid..$local_oid"
    		fi

    		# Check for WIP commit
    		commit=$(git rev-list -n 1 --grep '^WIP' "$range")
    		if test -n "$commit"
    		then
    			echo >&2 "Found WIP commit in $local_ref, not pushing"
    			exit 1
    		fi
    	fi
    done

    exit 0
  .git/stoa/workflows/a7b71728/snapshots/hooks/pre-rebase.sample: |
    #!/bin/sh
    #
    # Copyright (c) 2006, 2008 Junio C Hamano
    #
    # The "pre-rebase" hook is run just before "git rebase" starts doing
    # its job, and can prevent the command from running by exiting with
    # non-zero status.
    #
    # The hook is called with the following parameters:
    #
    # $1 -- the upstream the series was forked from.
    # $2 -- the branch being rebased (or empty when rebasing the current branch).
    #
    # This sample shows how to prevent topic branches that are already
    # merged to 'next' branch from getting rebased, because allowing it
    # would result in rebasing already published history.

    publish=next
    basebranch="$1"
    if test "$#" = 2
    then
    	topic="refs/heads/$2"
    else
    	topic=`git symbolic-ref HEAD` ||
    	exit 0 ;# we do not interrupt rebasing detached HEAD
    fi

    case "$topic" in
    refs/heads/??/*)
    	;;
    *)
    	exit 0 ;# we do not interrupt others.
    	;;
    esac

    # Now we are dealing with a topic branch being rebased
    # on top of master.  Is it OK to rebase it?

    # Does the topic really exist?
    git show-ref -q "$topic" || {
    	echo >&2 "No such branch $topic"
    	exit 1
    }

    # Is topic fully merged to master?
    not_in_master=`git rev-list --pretty=oneline ^master "$topic"`
    if test -z "$not_in_master"
    then
    	echo >&2 "$topic is fully merged to master; better remove it."
    	exit 1 ;# we could allow it, but there is no point.
    fi

    # Is topic ever merged to next?  If so you should not be rebasing it.
    only_next_1=`git rev-list ^master "^$topic" ${publish} | sort`
    only_next_2=`git rev-list ^master           ${publish} | sort`
    if test "$only_next_1" = "$only_next_2"
    then
    	not_in_topic=`git rev-list "^$topic" master`
    	if test -z "$not_in_topic"
    	then
    		echo >&2 "$topic is already up to date with master"
    		exit 1 ;# we could allow it, but there is no point.
    	else
    		exit 0
    	fi
    else
    	not_in_next=`git rev-list --pretty=oneline ^${publish} "$topic"`
    	/usr/bin/perl -e '
    		my $topic = $ARGV[0];
    		my $msg = "* $topic has commits already merged to public branch:\n";
    		my (%not_in_next) = map {
    			/^([0-9a-f]+) /;
    			($1 => 1);
    		} split(/\n/, $ARGV[1]);
    		for my $elem (map {
    				/^([0-9a-f]+) (.*)$/;
    				[$1 => $2];
    			} split(/\n/, $ARGV[2])) {
    			if (!exists $not_in_next{$elem->[0]}) {
    				if ($msg) {
    					print STDERR $msg;
    					undef $msg;
    				}
    				print STDERR " $elem->[1]\n";
    			}
    		}
    	' "$topic" "$not_in_next" "$not_in_master"
    	exit 1
    fi

    <<\DOC_END

    This sample hook safeguards topic branches that have been
    published from being rewound.

    The workflow assumed here is:

     * Once a topic branch forks from "master", "master" is never
       merged into it again (either directly or indirectly).

     * Once a topic branch is fully cooked and merged into "master",
       it is deleted.  If you need to build on top of it to correct
       earlier mistakes, a new topic branch is created by forking at
       the tip of the "master".  This is not strictly necessary, but
       it makes it easier to keep your history simple.

     * Whenever you need to test or publish your changes to topic
       branches, merge them into "next" branch.

    The script, being an example, hardcodes the publish branch name
    to be "next", but it is trivial to make it configurable via
    $GIT_DIR/config mechanism.

    With this workflow, you would want to know:

    (1) ... if a topic branch has ever been merged to "next".  Young
        topic branches can have stupid mistakes you would rather
        clean up before publishing, and things that have not been
        merged into other branches can be easily rebased without
        affecting other people.  But once it is published, you would
        not want to rewind it.

    (2) ... if a topic branch has been fully merged to "master".
        Then you can delete it.  More importantly, you should not
        build on top of it -- other people may already want to
        change things related to the topic as patches against your
        "master", so if you need further changes, it is better to
        fork the topic (perhaps with the same name) afresh from the
        tip of "master".

    Let's look at this example:

    		   o---o---o---o---o---o---o---o---o---o "next"
    		  /       /           /           /
    		 /   a---a---b A     /           /
    		/   /               /           /
    	       /   /   c---c---c---c B         /
    	      /   /   /             \         /
    	     /   /   /   b---b C     \       /
    	    /   /   /   /             \     /
        ---o---o---o---o---o---o---o---o---o---o---o "master"


    A, B and C are topic branches.

     * A has one fix since it was merged up to "next".

     * B has finished.  It has been fully merged up to "master" and "next",
       and is ready to be deleted.

     * C has not merged to "next" at all.

    We would want to allow C to be rebased, refuse A, and encourage
    B to be deleted.

    To compute (1):

    	git rev-list ^master ^topic next
    	git rev-list ^master        next

    	if these match, topic has not merged in next at all.

    To compute (2):

    	git rev-list master..topic

    	if this is empty, it is fully merged to "master".

    DOC_END
  .git/stoa/workflows/a7b71728/snapshots/hooks/pre-receive.sample: |
    #!/bin/sh
    #
    # An example hook script to make use of push options.
    # The example simply echoes all push options that start with 'echoback='
    # and rejects all pushes when the "reject" push option is used.
    #
    # To enable this hook, rename this file to "pre-receive".

    if test -n "$GIT_PUSH_OPTION_COUNT"
    then
    	i=0
    	while test "$i" -lt "$GIT_PUSH_OPTION_COUNT"
    	do
    		eval "value=\$GIT_PUSH_OPTION_$i"
    		case "$value" in
    		echoback=*)
    			echo "echo from the pre-receive-hook: ${value#*=}" >&2
    			;;
    		reject)
    			exit 1
    		esac
    		i=$((i + 1))
    	done
    fi
  .git/stoa/workflows/a7b71728/snapshots/hooks/prepare-commit-msg.sample: |
    #!/bin/sh
    #
    # An example hook script to prepare the commit log message.
    # Called by "git commit" with the name of the file that has the
    # commit message, followed by the description of the commit
    # message's source.  The hook's purpose is to edit the commit
    # message file.  If the hook fails with a non-zero status,
    # the commit is aborted.
    #
    # To enable this hook, rename this file to "prepare-commit-msg".

    # This hook includes three examples. The first one removes the
    # "# Please enter the commit message..." help message.
    #
    # The second includes the output of "git diff --name-status -r"
    # into the message, just before the "git status" output.  It is
    # commented because it doesn't cope with --amend or with squashed
    # commits.
    #
    # The third example adds a Signed-off-by line to the message, that can
    # still be edited.  This is rarely a good idea.

    COMMIT_MSG_FILE=$1
    COMMIT_SOURCE=$2
    SHA1=$3

    /usr/bin/perl -i.bak -ne 'print unless(m/^. Please enter the commit message/..m/^#$/)' "$COMMIT_MSG_FILE"

    # case "$COMMIT_SOURCE,$SHA1" in
    #  ,|template,)
    #    /usr/bin/perl -i.bak -pe '
    #       print "\n" . `git diff --cached --name-status -r`
    # 	 if /^#/ && $first++ == 0' "$COMMIT_MSG_FILE" ;;
    #  *) ;;
    # esac

    # SOB=$(git var GIT_COMMITTER_IDENT | sed -n 's/^\(.*>\).*$/Signed-off-by: \1/p')
    # git interpret-trailers --in-place --trailer "$SOB" "$COMMIT_MSG_FILE"
    # if test -z "$COMMIT_SOURCE"
    # then
    #   /usr/bin/perl -i.bak -pe 'print "\n" if !$first_line++' "$COMMIT_MSG_FILE"
    # fi
  .git/stoa/workflows/a7b71728/snapshots/hooks/push-to-checkout.sample: |
    #!/bin/sh

    # An example hook script to update a checked-out tree on a git push.
    #
    # This hook is invoked by git-receive-pack(1) when it reacts to git
    # push and updates reference(s) in its repository, and when the push
    # tries to update the branch that is currently checked out and the
    # receive.denyCurrentBranch configuration variable is set to
    # updateInstead.
    #
    # By default, such a push is refused if the working tree and the index
    # of the remote repository has any difference from the currently
    # checked out commit; when both the working tree and the index match
    # the current commit, they are updated to match the newly pushed tip
    # of the branch. This hook is to be used to override the default
    # behaviour; however the code below reimplements the default behaviour
    # as a starting point for convenient modification.
    #
    # The hook receives the commit with which the tip of the current
    # branch is going to be updated:
    commit=$1

    # It can exit with a non-zero status to refuse the push (when it does
    # so, it must not modify the index or the working tree).
    die () {
    	echo >&2 "$*"
    	exit 1
    }

    # Or it can make any necessary changes to the working tree and to the
    # index to bring them to the desired state when the tip of the current
    # branch is updated to the new commit, and exit with a zero status.
    #
    # For example, the hook can simply run git read-tree -u -m HEAD "$1"
    # in order to emulate git fetch that is run in the reverse direction
    # with git push, as the two-tree form of git read-tree -u -m is
    # essentially the same as git switch or git checkout that switches
    # branches while keeping the local changes in the working tree that do
    # not interfere with the difference between the branches.

    # The below is a more-or-less exact translation to shell of the C code
    # for the default behaviour for git's push-to-checkout hook defined in
    # the push_to_deploy() function in builtin/receive-pack.c.
    #
    # Note that the hook will be executed from the repository directory,
    # not from the working tree, so if you want to perform operations on
    # the working tree, you will have to adapt your code accordingly, e.g.
    # by adding "cd .." or using relative paths.

    if ! git update-index -q --ignore-submodules --refresh
    then
    	die "Up-to-date check failed"
    fi

    if ! git diff-files --quiet --ignore-submodules --
    then
    	die "Working directory has unstaged changes"
    fi

    # This is a rough translation of:
    #
    #   head_has_history() ? "HEAD" : EMPTY_TREE_SHA1_HEX
    if git cat-file -e HEAD 2>/dev/null
    then
    	head=HEAD
    else
    	head=$(git hash-object -t tree --stdin </dev/null)
    fi

    if ! git diff-index --quiet --cached --ignore-submodules $head --
    then
    	die "Working directory has staged changes"
    fi

    if ! git read-tree -u -m "$commit"
    then
    	die "Could not update working tree to new HEAD"
    fi
  .git/stoa/workflows/a7b71728/snapshots/hooks/update.sample: |
    #!/bin/sh
    #
    # An example hook script to block unannotated tags from entering.
    # Called by "git receive-pack" with arguments: refname sha1-old sha1-new
    #
    # To enable this hook, rename this file to "update".
    #
    # Config
    # ------
    # hooks.allowunannotated
    #   This boolean sets whether unannotated tags will be allowed into the
    #   repository.  By default they won't be.
    # hooks.allowdeletetag
    #   This boolean sets whether deleting tags will be allowed in the
    #   repository.  By default they won't be.
    # hooks.allowmodifytag
    #   This boolean sets whether a tag may be modified after creation. By default
    #   it won't be.
    # hooks.allowdeletebranch
    #   This boolean sets whether deleting branches will be allowed in the
    #   repository.  By default they won't be.
    # hooks.denycreatebranch
    #   This boolean sets whether remotely creating branches will be denied
    #   in the repository.  By default this is allowed.
    #

    # --- Command line
    refname="$1"
    oldrev="$2"
    newrev="$3"

    # --- Safety check
    if [ -z "$GIT_DIR" ]; then
    	echo "Don't run this script from the command line." >&2
    	echo " (if you want, you could supply GIT_DIR then run" >&2
    	echo "  $0 <ref> <oldrev> <newrev>)" >&2
    	exit 1
    fi

    if [ -z "$refname" -o -z "$oldrev" -o -z "$newrev" ]; then
    	echo "usage: $0 <ref> <oldrev> <newrev>" >&2
    	exit 1
    fi

    # --- Config
    allowunannotated=$(git config --type=bool hooks.allowunannotated)
    allowdeletebranch=$(git config --type=bool hooks.allowdeletebranch)
    denycreatebranch=$(git config --type=bool hooks.denycreatebranch)
    allowdeletetag=$(git config --type=bool hooks.allowdeletetag)
    allowmodifytag=$(git config --type=bool hooks.allowmodifytag)

    # check for no description
    projectdesc=$(sed -e '1q' "$GIT_DIR/description")
    case "$projectdesc" in
    "Unnamed repository"* | "")
    	echo "*** Project description file hasn't been set" >&2
    	exit 1
    	;;
    esac

    # --- Check types
    # if $newrev is 0000...0000, it's a commit to delete a ref.
    zero=$(git hash-object --stdin </dev/null | tr '[0-9a-f]' '0')
    if [ "$newrev" = "$zero" ]; then
    	newrev_type=delete
    else
    	newrev_type=$(git cat-file -t $newrev)
    fi

    case "$refname","$newrev_type" in
    	refs/tags/*,commit)
    		# un-annotated tag
    		short_refname=${refname##refs/tags/}
    		if [ "$allowunannotated" != "true" ]; then
    			echo "*** The un-annotated tag, $short_refname, is not allowed in this repository" >&2
    			echo "*** Use 'git tag [ -a | -s ]' for tags you want to propagate." >&2
    			exit 1
    		fi
    		;;
    	refs/tags/*,delete)
    		# delete tag
    		if [ "$allowdeletetag" != "true" ]; then
    			echo "*** Deleting a tag is not allowed in this repository" >&2
    			exit 1
    		fi
    		;;
    	refs/tags/*,tag)
    		# annotated tag
    		if [ "$allowmodifytag" != "true" ] && git rev-parse $refname > /dev/null 2>&1
    		then
    			echo "*** Tag '$refname' already exists." >&2
    			echo "*** Modifying a tag is not allowed in this repository." >&2
    			exit 1
    		fi
    		;;
    	refs/heads/*,commit)
    		# branch
    		if [ "$oldrev" = "$zero" -a "$denycreatebranch" = "true" ]; then
    			echo "*** Creating a branch is not allowed in this repository" >&2
    			exit 1
    		fi
    		;;
    	refs/heads/*,delete)
    		# delete branch
    		if [ "$allowdeletebranch" != "true" ]; then
    			echo "*** Deleting a branch is not allowed in this repository" >&2
    			exit 1
    		fi
    		;;
    	refs/remotes/*,commit)
    		# tracking branch
    		;;
    	refs/remotes/*,delete)
    		# delete tracking branch
    		if [ "$allowdeletebranch" != "true" ]; then
    			echo "*** Deleting a tracking branch is not allowed in this repository" >&2
    			exit 1
    		fi
    		;;
    	*)
    		# Anything else (is there anything else?)
    		echo "*** Update hook: unknown type of update to ref $refname of type $newrev_type" >&2
    		exit 1
    		;;
    esac

    # --- Finished
    exit 0
  .git/stoa/workflows/a7b71728/snapshots/index-%PROJECT_HASH%: !!binary |-
    RElSQwAAAAIAAAADazQ/
    IiCMHuFrND8iIIwe4QAA
    /gAAJLJ6AACBpAAAAAAA
    AAAAAAADKzeVfp9LDnD6
    OVNzwQGV7Ld+zbKIAAou
    c3RvYS5qc29uAAAAAAAA
    AABrND8iIJFmUWs0PyIg
    kWZRAAD+AAAksnsAAIGk
    AAAAAAAAAAAAAABEayur
    aa8HoRp3WHt2MyAm0wmV
    LNEACWNvdW50LmNqcwBr
    ND8jDBc6qGs0PyMMFzqo
    AAD+AAAksnwAAIGkAAAA
    AAAAAAAAAAACHosxSWIU
    TCbV4OUP0p0soyeGSRMA
    CmZhdWx0cy50eHQAAAAA
    AAAAAFRSRUUAAAAZADMg
    MAqCNzr+UlGpU5Lx7fKo
    OTRJsKHiBljQbdFz1qnO
    YJ3CE0P/gadA80kb
  .git/stoa/workflows/a7b71728/snapshots/info/attributes: |
    * -text -filter -ident -working-tree-encoding !diff
  .git/stoa/workflows/a7b71728/snapshots/info/exclude: |
    node_modules/
    .venv/
    __pycache__/
  .git/stoa/workflows/a7b71728/snapshots/objects/1e/8b314962144c26d5e0e50fd29d2ca327864913: !!binary |-
    eAFLyslPUjBiMOMCAA4O
    AjI=
  .git/stoa/workflows/a7b71728/snapshots/objects/37/957e9f4b0e70fa395373c10195ecb77ecdb288: !!binary |-
    eAFdkk1PwzAMhjnvV0w5
    I6DjQxO38SkEZdM2iQNC
    yE29NjRNqjTRmND+O06T
    rYxTlMd2/PqNM6mz4ThJ
    jn4GwyEzuBIK2fXQ3+jO
    S+TVUtSonV0g1ypvKZiM
    zo5DvIbvF12kGcExka3H
    DAzvXygcmJyu1jiMRXbT
    +Bbsbnq7nD+9Tl5YDGSO
    V2h9h9Ce3krvlxO6v3ft
    OkmNBNWesgg+urPrS9mZ
    1lWF2AhV/Clis/n0cX6/
    WJzUeajzVUEr1/mfcVFZ
    s5lpoToRu6aMa6fsCf9q
    /1dLBKP2ctlamwqN1z+K
    E3EJok6FchY9vriMHFsO
    EixOVhYNBc4jb8BUO7bL
    5aVT1bO4obSri5hHvj8I
    iWlH95BmkQfulaIoPw1C
    q1WwhEH0msxqLag8fA7L
    ekxfDs2nNeQyKRTaz8d4
    H3eK67rW6n9K3qdw11pd
    +zrsYQ1tmJWtgo3b/Sc0
    RvDOn7h1BTmzhg09sN8D
    oRpnCUSjSD5tZEBJNIoY
    B1I/R/ALlwSrdvTNCIuX
    XlS06yCQlBTo31mR1tRJ
    Kxopuv8ZhTXzigfbwS9m
    oc+z
  .git/stoa/workflows/a7b71728/snapshots/objects/45/a4fb75db864000d01701c0f7a51864bd4daabf: !!binary |-
    eAFLyslPUjBisOACAA4S
    AjQ=
  .git/stoa/workflows/a7b71728/snapshots/objects/46/254fa5023873697c9696c3c1442173c3d4ae4c: !!binary |-
    eAErKUpNVTA0NGYwNDAw
    MzFR0CsuyU/UyyrOz2Mw
    n1o335uv4JdlcPFBxqlv
    tted3dQBVZWcX5pXopec
    VcyQrb06cz37QqnyiOoy
    YwW1y5xTdS5CFaUlluaU
    FOuVVJQwuC75XXq7zYHh
    gjjjge9LJVL2+q7aDwBL
    Hi3t
  .git/stoa/workflows/a7b71728/snapshots/objects/6b/2bab69af07a11a77587b76332026d309952cd1: !!binary |-
    eAFLyslPUjCzYEjOzyvO
    z0nVy8lP1yhKLSzNLErV
    UM/LT0m1SitW19QrSk1M
    ccvMSQ2uzEvWUE9LLM0p
    KdYrqShR11FQLy1Js1DX
    1LTmAgD0GxlA
  .git/stoa/workflows/a7b71728/snapshots/objects/82/373afe5251a95392f1edf2a8393449b0a1e206: !!binary |-
    eAErKUpNVTA0NGYwNDAw
    MzFR0CsuyU/UyyrOz2Mw
    n1o335uv4JdlcPFBxqlv
    tted3dQBVZWcX5pXopec
    VcyQrb06cz37QqnyiOoy
    YwW1y5xTdS5CFaUlluaU
    FOuVVJQwyHUbeiaJ+Khd
    ffCU/9JcncXqbZ7CADI1
    K7s=
  .git/stoa/workflows/a7b71728/snapshots/objects/b1/19df190c92bc89cae045d72f8cfa3c25689a1c: !!binary |-
    eAErKUpNVTA0NGYwNDAw
    MzFR0CsuyU/UyyrOz2Mw
    n1o335uv4JdlcPFBxqlv
    tted3dQBVZWcX5pXopec
    VcyQrb06cz37QqnyiOoy
    YwW1y5xTdS5CFaUlluaU
    FOuVVJQwvEkOdPnG4DEj
    +2jC0fDkUBMH1mfPAURF
    LSQ=
  .git/stoa/workflows/a7b71728/snapshots/objects/ec/635144f60048986bc560c5576355344005e6e7: !!binary |-
    eAFLyslPUjBisOQCAA4U
    AjU=
  .git/stoa/workflows/a7b71728/snapshots/objects/info: null
  .git/stoa/workflows/a7b71728/snapshots/objects/pack: null
  .git/stoa/workflows/a7b71728/snapshots/refs/heads: null
  .git/stoa/workflows/a7b71728/snapshots/refs/tags: null
  .git/stoa/workflows/a7b71728/tree-at-start.json: |
    {
      "head": "4c84b32c1445d110cf7a164fa02755249ba75e54",
      "files": {}
    }
  .git/stoa/workflows/a7b71728/workflow.json: |
    {
      "id": "a7b71728",
      "skill": "refine-loop",
      "story": "thin the faults",
      "startedAt": "2026-12-29T23:15:46Z",
      "autonomous": false,
      "target": "%PROJECT%",
      "stateFile": ".failure-state.md",
      "foreign": false,
      "owner": "first",
      "process": "22427_555864_1798586146598",
      "transcripts": [],
      "paused": null,
      "outcome": "ended",
      "step": {
        "phase": "1",
        "phaseName": "Iteration 1",
        "nextAction": "Close the gap in c1 (metric: node count.cjs <= 6)",
        "context": "Task: thin the faults\nCriteria: metric: node count.cjs <= 6\nIteration: 1 of 5\nMode: standard\n\nProgress: 0 of 1 criteria met\nOpen gaps:\n- c1 (metric: node count.cjs <= 6): 8, and must be <= 6",
        "briefing": "The refine loop is not finished (iteration 1 of 5).\nTask: thin the faults\nOpen gaps:\n- c1 (metric: node count.cjs <= 6): 8, and must be <= 6\nNext: Close the gap in c1 (metric: node count.cjs <= 6).\nThen call recordIteration with action (what you changed), gap \"c1\" (or the one that you worked on). It runs the checks, and only its answer ends the loop.",
        "background": "All criteria:\n- c1 (metric): metric: node count.cjs <= 6\nTried so far:\n- 0 (draft): Left 8 faults. [0 of 1 met] c1 = 8; kept\nThe method is in the stoa:refining skill."
      },
      "updatedAt": "2026-12-29T23:15:47.593Z",
      "branch": "main",
      "tree": "6c295449083a02bb20934fc43e0efebf2684c458180b115ccfe5b6c35475dc0d",
      "filesModified": [
        "faults.txt"
      ],
      "published": "b2e2615eea82a323c4e694420fbfb8fbc36a2c7ceb6ff7db87acf22d578303cd",
      "blocks": {
        "total": 0,
        "idle": 0,
        "tree": null
      }
    }
  docs/sessions/.failure-state.17bcd950.md: |
    ---
    status: active
    skill: release
    phase: "2"
    phase_name: Tag
    started_at: "2026-12-29T23:15:48Z"
    story: "Ship it"
    branch: main
    next_action: "Push the tag"
    files_modified:
      - faults.txt
    ---

    ## Context
    The notes are written.
  docs/sessions/.failure-state.md: |
    ---
    status: active
    skill: refine-loop
    phase: "2"
    phase_name: "Iteration 2"
    started_at: "2026-12-29T23:15:47Z"
    story: "clear the faults"
    branch: main
    next_action: "Close the gap in c1 (metric: node count.cjs <= 0)"
    autonomous: true
    files_modified:
      - faults.txt
    stoa_id: "46c9c965"
    ---

    ## Context
    Task: clear the faults
    Criteria: metric: node count.cjs <= 0; the count is a digit
    Iteration: 2 of 50
    Mode: autonomous

    Progress: 0 of 2 criteria met
    Open gaps:
    - c1 (metric: node count.cjs <= 0): 2, and must be <= 0
    - c2 (the count is a digit): not met
  docs/sessions/.refine-log.tsv: |
    iteration	criteria_met	criteria_total	gap_description	action_taken	timestamp
    0	0	2	Initial execution	Produced first draft	2026-12-29T23:15:48Z
    1	0	2	metric: node count.cjs <= 0	Left 2 faults.	2026-12-29T23:15:48Z
  faults.txt: |
    2
home: {}
crontab: ""
