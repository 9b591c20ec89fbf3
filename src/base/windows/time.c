#include "base/time.h"

#include <windows.h>

enum { MILLISECOND = 1000000, TIMER_UNIT = 100, HIGH_RESOLUTION_TIMER = 2 };

int64_t xn_now(void) {
    LARGE_INTEGER ticks, rate;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return ticks.QuadPart / rate.QuadPart * XN_SECOND +
           ticks.QuadPart % rate.QuadPart * XN_SECOND / rate.QuadPart;
}

int64_t xn_coarse_now(void) { return (int64_t)GetTickCount64() * MILLISECOND; }

/* Sleep wakes up to 16 ms late, which is a whole frame. */
void xn_sleep_until(int64_t time) {
    if (xn_now() >= time) return;
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION_TIMER, TIMER_ALL_ACCESS);
    for (int64_t left; (left = time - xn_now()) > 0;) {
        LARGE_INTEGER due = {.QuadPart = -(left / TIMER_UNIT + 1)};
        if (timer && SetWaitableTimer(timer, &due, 0, NULL, NULL, FALSE))
            WaitForSingleObject(timer, INFINITE);
        else
            Sleep((DWORD)(left / MILLISECOND + 1));
    }
    if (timer) CloseHandle(timer);
}
