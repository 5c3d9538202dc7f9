@echo off
rem Prepares .venv when needed, then runs a command. A double-click serves the hall.
setlocal

rem The "python" that comes with Windows only opens the Store, so each is tried first.
set "BONDEBRIDGE_PYTHON="
call :try "python" sys
call :try "py -3" sys
rem Of two, one that is new enough is preferred.
call :try "python" tomllib
call :try "py -3" tomllib
if not defined BONDEBRIDGE_PYTHON (
    echo Bondebridge needs Python 3.11 or newer, and found none. Get it from python.org. 1>&2
    if "%~1"=="" pause
    exit /b 1
)

if "%~1"=="" goto hall
%BONDEBRIDGE_PYTHON% "%~dp0scripts\launch.py" %*
exit /b %errorlevel%

:hall
%BONDEBRIDGE_PYTHON% "%~dp0scripts\launch.py" serve --lan --open
if %errorlevel%==0 exit /b 0
rem The window would close before anyone could read what went wrong.
pause
exit /b 1

:try
%~1 -c "import %2" >nul 2>nul
if %errorlevel%==0 set "BONDEBRIDGE_PYTHON=%~1"
exit /b 0
